import { aboutFile, type FileLookup } from '../audio/faults';
import { asObject, entriesOf, type JsonObject, own } from '../change/json';
import { byName, memoize } from '../change/memo';
import { groupBy } from '../change/multimap';
import { type Finding, finding } from '../data/finding';
import { type Format, formatOf } from '../data/format';
import type { ProjectContext } from '../data/project-context';
import { renamesSince } from '../data/renames';
import { languagesOf } from '../data/translations';
import { outdatedWords } from './coverage';
import { spokenLinesOf } from './lines';
import { takeFault, takesAmong } from './takes';

const takesById = memoize(({ soundFiles, soundRoot }: ProjectContext) =>
  groupBy(takesAmong(soundFiles, soundRoot), ({ id }) => id),
);

/** Typing in one scene does not read the others again. */
const linesOf = memoize((record: JsonObject) =>
  byName((scene) => memoize((format: Format) => spokenLinesOf(scene, record, format))),
);

/** Warnings, on their lines, for the takes that the game will not play as the line now stands. */
export function takeFindings(data: JsonObject, projectContext: ProjectContext, lookUp: FileLookup): Finding[] {
  const takes = takesById(projectContext);
  if (takes.size === 0) return [];
  const renames = renamesSince(data);
  const { notes } = projectContext.voice;
  const [format, languages] = [formatOf(data), languagesOf(data, projectContext.voice.languages)];
  const lines = entriesOf(asObject(data.story_scenes)).flatMap(([id, scene]) => linesOf(asObject(scene))(id)(format));
  return lines.flatMap((line) =>
    (takes.get(line.id ?? '') ?? []).flatMap((take) => {
      const fault = takeFault(take, lookUp);
      if (fault) {
        const { en, fr } = aboutFile(take.path, fault).words;
        return finding(
          'faulty_take',
          line.path,
          `Its take in ${take.language}, ${en}`,
          `Sa prise en ${take.language}, ${fr}`,
        );
      }
      const said = outdatedWords(line, take.language, languages, own(own(notes, take.language), take.id), renames);
      if (!said) return [];
      if (said.unsure)
        return finding(
          'outdated_take',
          line.path,
          `Its take in ${take.language} may say “${said.text}”, as one of the actor’s sheets did. Listen to it, then accept it in Voice recordings or record it again.`,
          `Sa prise en ${take.language} dit peut-être « ${said.text} », comme l’une des feuilles du comédien. Écoutez-la, puis acceptez-la dans Enregistrements des voix ou réenregistrez-la.`,
        );
      const isOthers = said.speaker !== undefined && said.speaker !== line.speaker;
      return finding(
        'outdated_take',
        line.path,
        `Its take in ${take.language} ${isOthers ? 'is another speaker’s, and says' : 'says'} “${said.text}”. Record it again, or accept it in Voice recordings.`,
        `Sa prise en ${take.language} ${isOthers ? 'est celle d’un autre personnage, et dit' : 'dit'} « ${said.text} ». Réenregistrez-la, ou acceptez-la dans Enregistrements des voix.`,
      );
    }),
  );
}
