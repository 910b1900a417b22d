import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { ADDON, PROJECT_FILE } from './addon';

const AUTOLOAD = `Hatchery="*res://${ADDON}/hatchery.gd"`;
const PLUGIN = `"res://${ADDON}/plugin.cfg"`;

export function newSettings(name: string): string {
  return `config_version=5\n\n[application]\n\nconfig/name=${JSON.stringify(name)}\n`;
}

/** Changes the lines of one section of `project.godot`, which is added if it is missing. */
function withSection(text: string, name: string, change: (body: string, newline: string) => string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const section = new RegExp(String.raw`(^\[${name}\][ \t]*$)([^]*?)(?=^\[[\w.-]+\][ \t]*$|(?![^]))`, 'm');
  const whole = section.test(text) ? text : `${text.trimEnd()}${newline}${newline}[${name}]${newline}`;
  return whole.replace(section, (_, header: string, body: string) => header + change(body, newline));
}

/** `project.godot` with the autoload and the plugin on. Every other line stays, and so does a team's own autoload of that name. */
export function withAddonEnabled(text: string): string {
  if (/^config_version\s*=\s*[1-4]\s*$/m.test(text)) {
    throw new Failure(
      'godot_too_old',
      phrase(
        `${PROJECT_FILE} is of Godot 3, and the addon needs Godot 4.3 or later. Nothing was written.`,
        `${PROJECT_FILE} est de Godot 3, et l’extension demande Godot 4.3 ou plus. Rien n’a été écrit.`,
      ),
    );
  }
  const atTop = (line: string, body: string, newline: string): string =>
    `${newline}${newline}${line}${newline}${body.replace(/^(\r?\n){1,2}/, '')}`;
  // It goes first, so that the team's own autoloads can use it as they start.
  const loaded = withSection(text, 'autoload', (body, newline) =>
    /^Hatchery\s*=/m.test(body) ? body : atTop(AUTOLOAD, body, newline),
  );
  return withSection(loaded, 'editor_plugins', (body, newline) => {
    const list = /^(enabled\s*=\s*(?:PackedStringArray\(|\[))\s*("?)/m;
    if (body.includes(PLUGIN)) return body;
    if (!list.test(body)) return atTop(`enabled=PackedStringArray(${PLUGIN})`, body, newline);
    return body.replace(list, (_, start: string, quote: string) => `${start}${PLUGIN}${quote && ', "'}`);
  });
}
