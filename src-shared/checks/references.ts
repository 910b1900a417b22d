import { memoize } from '../change/memo';
import { dotted } from '../change/path';
import { sectionOf } from '../data/collections';
import { type Finding, finding } from '../data/finding';
import { BASE_SCHEMA, type Format } from '../data/format';
import type { InnerName } from '../data/inner-names';
import type { Link } from '../data/links';
import type { SectionSurvey } from '../data/section-survey';

type NameIndex = Readonly<Record<InnerName['kind'], Map<string, InnerName>>>;

const keyOf = (owner: string, name: string): string => (owner === '' ? name : `${owner}\0${name}`);

/** The first of each name that a section declares, and those that come again. */
const namesOf = memoize(({ declared }: SectionSurvey) => {
  const first: NameIndex = { label: new Map(), entry: new Map(), line: new Map() };
  const repeats: [repeat: InnerName, first: InnerName][] = [];
  for (const name of declared) {
    const key = keyOf(name.owner, name.name);
    const earlier = first[name.kind].get(key);
    if (earlier) repeats.push([name, earlier]);
    else first[name.kind].set(key, name);
  }
  return { first, repeats };
});

/** Schema 92 has always taken a repeated name, so there it is only a warning. */
function repeatedName([{ kind, name, path }, first]: [InnerName, InnerName], { version }: Format): Finding {
  const [code, place] = [
    version === BASE_SCHEMA ? ('repeated_name' as const) : ('invalid_value' as const),
    dotted(first.path),
  ];
  return kind === 'label'
    ? finding(
        code,
        path,
        `The label "${name}" already stands at ${place}.`,
        `Le repère « ${name} » figure déjà à ${place}.`,
      )
    : finding(
        code,
        path,
        `The id "${name}" is already used at ${place}.`,
        `L’identifiant « ${name} » sert déjà à ${place}.`,
      );
}

function missingRecord({ path, collection, id }: Link): Finding {
  const many = sectionOf(collection)?.many;
  return finding(
    'missing_reference',
    path,
    `There is no "${id}" in ${many?.en ?? collection}.`,
    `Il n’y a pas de « ${id} » dans ${many?.fr ?? collection}.`,
  );
}

function missingEntry({ path, id }: Link, entry: string): Finding {
  return finding(
    'missing_reference',
    path,
    `The journal of "${id}" has no entry "${entry}".`,
    `Le journal de « ${id} » n’a pas d’entrée « ${entry} ».`,
  );
}

function missingLabel({ owner, name, path }: InnerName): Finding {
  return owner === path[1]
    ? finding(
        'missing_reference',
        path,
        `This scene has no label "${name}".`,
        `Cette scène n’a pas de repère « ${name} ».`,
      )
    : finding(
        'missing_reference',
        path,
        `The scene "${owner}" has no label "${name}".`,
        `La scène « ${owner} » n’a pas de repère « ${name} ».`,
      );
}

/** Every record, journal entry or label that is named and does not exist, and every name that is given twice. */
export function checkReferences(surveys: readonly SectionSurvey[], format: Format): Finding[] {
  const sections = new Map(surveys.map((survey) => [survey.name, survey]));
  const findings: Finding[] = [];
  for (const survey of surveys) {
    for (const link of survey.links) {
      if (link.guessed) continue;
      const [target, entry] = [sections.get(link.collection), link.address?.entry];
      if (!target?.ids.has(link.id)) findings.push(missingRecord(link));
      else if (entry !== undefined && !namesOf(target).first.entry.has(keyOf(link.id, entry)))
        findings.push(missingEntry(link, entry));
    }
    const { first, repeats } = namesOf(survey);
    for (const jump of survey.jumps)
      if (survey.ids.has(jump.owner) && !first.label.has(keyOf(jump.owner, jump.name)))
        findings.push(missingLabel(jump));
    for (const repeat of repeats) findings.push(repeatedName(repeat, format));
  }
  return findings;
}
