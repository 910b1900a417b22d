import { gameFiles } from '../godot/game-files';
import type { Project } from '../project/project';
import { engineClassOf, GameClasses, locator } from './godot-files';
import { scriptLabelOf } from './resources';
import { textFilesOf } from './text-files';

/** `AtlasTexture` is a `Texture2D`, and `ShaderMaterial` a `Material`. The engine's classes are told by their names. */
function isKindOf(found: string, wanted: string): boolean {
  return wanted === 'Resource' || found.includes(wanted.replace(/[23]D$/, ''));
}

/** The `res://` paths of the files that suit a variable of this class. */
export function resourceFiles(project: Project, className: string): string[] {
  const { classes } = new GameClasses(project);
  const [wanted] = classes.named(className)?.scripts ?? [];
  const locate = locator(project.folder);
  const all = gameFiles(project.folder, /./);
  const imported = new Set(all);
  const suits = (label: string): boolean => {
    const file = label.endsWith('.tres') ? textFilesOf(project)(label).read() : undefined;
    const found = engineClassOf(label, file?.text ?? '');
    // What an addon imports, such as a dialogue, is of a class that only the addon knows.
    if (found === undefined)
      return imported.has(`${label}.import`) && (wanted !== undefined || className === 'Resource');
    if (wanted === undefined) return isKindOf(found, className || 'Resource');
    const script = file && scriptLabelOf(file, locate);
    return script !== undefined && classes.at(`res://${script}`)?.scripts.includes(wanted) === true;
  };
  return all.filter(suits).map((label) => `res://${label}`);
}
