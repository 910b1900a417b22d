import type { Plugin } from 'vite';

const NAMED_IMPORT = /^import \{([^}]+)\} from (["'][^"']+["']);/gm;

/**
 * Vitest reads an imported name through a getter at every use, which keeps V8 from inlining it. The rules have no
 * cycle of imports and export no variable, so each of their modules can read its imports once.
 */
export const plainImports: Plugin = {
  name: 'plain-imports',
  enforce: 'post',
  transform: {
    filter: { id: /\/src-shared\/.*\.ts$/ },
    handler: (code) => ({
      code: code.replace(NAMED_IMPORT, (_, names: string, from: string, at: number) => {
        return `import * as module${at} from ${from}; const {${names.replaceAll(' as ', ': ')}} = module${at};`;
      }),
      map: null,
    }),
  },
};
