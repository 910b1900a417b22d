import { type Phrase, phrase } from '../messages/language';

const short = (source: string): string => (source.length > 70 ? `${source.slice(0, 70)}…` : source);

/** What a line cannot keep of its meaning, and what it does instead. */
export const UNEXPRESSED = {
  asked: (source: string) =>
    phrase(
      `Only Godot can work out “${short(source)}”. Play asks for its value.`,
      `Seul Godot peut calculer « ${short(source)} ». Le jeu en demande la valeur.`,
    ),
  passed: (source: string) =>
    phrase(
      `Only Godot can work out “${short(source)}”. The game is sent these words, in a command.`,
      `Seul Godot peut calculer « ${short(source)} ». Le jeu reçoit ces mots, dans une commande.`,
    ),
  division: (source: string) =>
    phrase(
      `Nothing tells whether “${short(source)}” divides whole numbers. It keeps its decimals.`,
      `Rien n’indique si « ${short(source)} » divise des entiers. Les décimales sont gardées.`,
    ),
  cutToWhole: (name: string) =>
    phrase(
      `${name} holds whole numbers, so the decimals are cut.`,
      `${name} contient des entiers : les décimales sont coupées.`,
    ),
  decimal: (source: string) =>
    phrase(
      `“${short(source)}” may be a decimal, which shows here as 2 where Godot shows 2.0, and with 7 digits.`,
      `« ${short(source)} » peut être un décimal, affiché ici 2 là où Godot affiche 2.0, et avec 7 chiffres.`,
    ),
  alwaysCalled: (source: string) =>
    phrase(
      `“${short(source)}” is asked of the game even where what stands before it has decided the condition.`,
      `« ${short(source)} » est demandé au jeu même quand ce qui précède a décidé de la condition.`,
    ),
  afterLine: (source: string) =>
    phrase(
      `[${short(source)}] runs after the line, and not as it is typed.`,
      `[${short(source)}] s’exécute après la réplique, et non pendant sa frappe.`,
    ),
  dropped: (source: string) =>
    phrase(
      `${short(source)} cannot stand here, and is left out.`,
      `${short(source)} ne peut pas figurer ici, et est omis.`,
    ),
  pickedTwice: (source: string) =>
    phrase(
      `${short(source)} stands twice, and each is picked by itself.`,
      `${short(source)} figure deux fois, et chacun est tiré à part.`,
    ),
  tag: (tag: string, kept: string) =>
    phrase(`The tag “${tag}” becomes “${kept}”.`, `L’étiquette « ${tag} » devient « ${kept} ».`),
  repeatedId: (id: string) =>
    phrase(
      `Another line has the id ${id}, so this one gets its own.`,
      `Une autre réplique a l’identifiant ${id} : celle-ci reçoit le sien.`,
    ),
  namedCue: (prefix: string) =>
    phrase(
      `The value must name a cue of this file, whose scene is ${prefix}CUE. Play stops at END or at an imported cue.`,
      `La valeur doit nommer un repère de ce fichier, dont la scène est ${prefix}REPÈRE. Le jeu s’arrête sur END ou sur un repère importé.`,
    ),
  concurrent: phrase(
    'This line is said after the one above, and not at the same time.',
    'Cette réplique est dite après celle du dessus, et non en même temps.',
  ),
  noResponse: phrase(
    'Each of these responses has a condition. If none holds, play goes on below them, where Dialogue Manager waits.',
    'Chacune de ces réponses a une condition. Si aucune n’est vraie, le jeu continue en dessous, là où Dialogue Manager attend.',
  ),
  noOutcome: phrase(
    'Each of these has a condition. If none holds, play goes on below them, where Dialogue Manager follows the first.',
    'Chacune a une condition. Si aucune n’est vraie, le jeu continue en dessous, là où Dialogue Manager suit la première.',
  ),
  picksAgain: phrase(
    'After this jump returns, play goes on below the group, where Dialogue Manager may pick in it again.',
    'Au retour de ce saut, le jeu continue sous le groupe, là où Dialogue Manager peut y tirer de nouveau.',
  ),
  endOfLoop: phrase(
    'This loops for as long as its condition holds. Dialogue Manager 2 may lose its way in a loop that is indented, or ends in a block or a jump.',
    'Ceci boucle tant que sa condition est vraie. Dialogue Manager 2 peut se perdre dans une boucle indentée, ou qui finit par un bloc ou un saut.',
  ),
  endOfMenu: phrase(
    'Play goes on below these responses. Dialogue Manager 2 skips the rest of their block, since one holds an “else”.',
    'Le jeu continue sous ces réponses. Dialogue Manager 2 saute la fin de leur bloc, car l’une contient un « else ».',
  ),
  oldCondition: phrase(
    'This is taken as a condition. Dialogue Manager 4 only takes [if … /], with its slash.',
    'Ceci est pris pour une condition. Dialogue Manager 4 n’accepte que [if … /], avec sa barre.',
  ),
  loopInDetour: phrase(
    'This loops inside a jump that returns. Play stops with an error after 100 such jumps.',
    'Ceci boucle dans un saut avec retour. Le jeu s’arrête sur une erreur après 100 de ces sauts.',
  ),
  innerCue: phrase(
    'Play does not come back from an indented cue. Give the cue a place at the margin.',
    'Le jeu ne revient pas d’un repère indenté. Placez le repère à la marge.',
  ),
} as const satisfies Record<string, Phrase | ((...words: string[]) => Phrase)>;

/** What is kept, but may surprise. */
export const WARNINGS = {
  neverPlayed: phrase(
    'Dialogue Manager never plays what is indented here, and neither does Hatchery.',
    'Dialogue Manager ne joue jamais ce qui est indenté ici, et Hatchery non plus.',
  ),
  unknownStart: (name: string, start: string) =>
    phrase(
      `No autoload tells what ${name} starts at. It is ${start} until the game sets it.`,
      `Aucun autoload n’indique la valeur de départ de ${name}. Elle vaut ${start} tant que le jeu ne l’écrit pas.`,
    ),
  lostCue: (scene: string) =>
    phrase(
      `The file no longer has the cue of the scene ${scene}, which is left as it is.`,
      `Le fichier n’a plus le repère de la scène ${scene}, qui reste telle quelle.`,
    ),
} as const;

/** What leaves a file out. Dialogue Manager does not compile it either. */
export const MISTAKES = {
  unknownCue: (cue: string) =>
    phrase(`No cue is named “${short(cue)}”.`, `Aucun repère ne s’appelle « ${short(cue)} ».`),
  repeatedCue: (cue: string) =>
    phrase(`An earlier cue is already “${cue}”.`, `Un repère précédent s’appelle déjà « ${cue} ».`),
  lackingImport: (link: string) =>
    phrase(
      `It imports ${link}, which is missing or left out.`,
      `Il importe ${link}, qui est absent ou laissé de côté.`,
    ),
  emptyBlock: phrase('Nothing is indented under this line.', 'Rien n’est indenté sous cette ligne.'),
  underDialogue: phrase(
    'Only more words may be indented under a line of dialogue.',
    'Seule la suite du texte peut être indentée sous une réplique.',
  ),
  strayWhen: phrase('A “when” stands under a “match”.', 'Un « when » se place sous un « match ».'),
  underMatch: phrase(
    'Only “when” and “else” stand under a “match”.',
    'Seuls « when » et « else » se placent sous un « match ».',
  ),
} as const;
