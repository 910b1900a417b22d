import { Languages } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { followPath } from '../../../src-shared/change/follow';
import type { JsonObject } from '../../../src-shared/change/json';
import { dotted, getAt, type Path } from '../../../src-shared/change/path';
import { ANY } from '../../../src-shared/data/fields';
import { placeWords } from '../../../src-shared/data/words';
import { untranslatedRows } from '../../../src-shared/strings/progress';
import { LanguageProgress } from '../../strings/LanguageProgress';
import { Button } from '../../ui/Button';
import { Empty } from '../../ui/Notice';
import { useLanguages, useWording } from '../edit';
import { openPath } from '../FindingList';
import { Anchor } from '../form/Anchor';
import { TextEditor } from '../form/leaves';

const PAGE = 60;

interface Listed {
  /** What the paths lead into. */
  readonly data: JsonObject;
  readonly texts: readonly { readonly key: string; readonly path: Path }[];
}

/** Each language's progress, then the texts that lack one, to be written one after another. */
export function Translations(): ReactNode {
  return <MissingTexts key={useLanguages().join()} />;
}

function MissingTexts(): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const languages = useLanguages();
  const list = (): Listed => ({
    data,
    texts: untranslatedRows({ data, schemas, languages }).map(({ path }) => ({ key: dotted(path), path })),
  });
  // The list holds still while its texts are typed, and follows a line that moves.
  const [listed, setMissing] = useState(list);
  const missing = listed.texts.flatMap((text) => {
    const path = followPath(listed.data, data, text.path);
    return path ? { ...text, path } : [];
  });
  if (listed.data !== data) setMissing({ data, texts: missing });
  const title = t('Missing translations', 'Textes à traduire');
  return (
    <section className="collection-list" aria-label={title}>
      <div className="toolbar">
        <h2>{title}</h2>
        <span className="muted small grow">{missing.length}</span>
        <Button onClick={() => setMissing(list())}>
          {t('Hide those that are done', 'Masquer ceux qui sont traduits')}
        </Button>
      </div>
      <div className="overview scroll stack loose">
        <LanguageProgress />
        {missing.length === 0 && (
          <Empty
            icon={Languages}
            title={
              languages.length < 2
                ? t('The game has one language', 'Le jeu n’a qu’une langue')
                : t('Every text has every language', 'Tous les textes sont traduits')
            }
          />
        )}
        {missing
          .slice(0, PAGE)
          .filter(({ path }) => getAt(data, path.slice(0, -1)) !== undefined)
          .map(({ key, path }) => {
            const place = placeWords(wording, path).join(' › ');
            return (
              <div key={key}>
                <button type="button" className="link small" tabIndex={-1} onClick={() => openPath(path)}>
                  {place}
                </button>
                <Anchor path={path}>
                  <TextEditor path={path} field={ANY} value={getAt(data, path)} label={place} />
                </Anchor>
              </div>
            );
          })}
        {missing.length > PAGE && (
          <p className="muted">
            {t(
              `${missing.length - PAGE} more follow, once these are done.`,
              `${missing.length - PAGE} autres suivront, une fois ceux-ci traduits.`,
            )}
          </p>
        )}
      </div>
    </section>
  );
}
