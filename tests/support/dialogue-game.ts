import { tempFolder, write } from './project';

export const MARTA = `using State
import "res://talk/common.dialogue" as common

~ start
## She is tired.
Marta: We are [b]closed[/b], {{State.hero}}.[wait=0.5] Go. [#cross] [ID:CLOSED]
- Please [if gold >= 3]
\tset gold -= 3
\tdo Camera.shake(2)
\t=>< common/thanks
\tMarta: {{gold}} left.
- I am a friend [if trust > 5] => friend
- Bye => END
if "key" in Bag.things
\tMarta: My key!
=> END

~ friend
Marta: So you are.
set trust = 1
`;

export const GAME_FILES = {
  'project.godot': `[application]
config/name="The Inn"

[autoload]
State="*res://state.gd"

[internationalization]
locale/translations=PackedStringArray("res://de.po", "res://texts.fr.translation")
`,
  'state.gd': 'extends Node\nvar gold := 5\nvar trust = 0\nvar hero: String = "Ann"\n',
  'shop.gd': 'extends Node\nfunc buy():\n\tState.gold -= 1\n',
  'de.po':
    'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "{{gold}} left."\nmsgstr "Noch {{gold}}."\n',
  'texts.csv': 'keys,fr\nCLOSED,"[b]Fermé[/b], {{State.hero}}."\n',
  'talk/marta.dialogue': MARTA,
  'talk/common.dialogue': '~ thanks\nMarta: Thanks.\n=> start\n~ start\nMarta: Come in.\n=> END\n',
  'addons/dialogue_manager/example.dialogue': '~ start\nNot the game’s.\n',
};

/** A Godot project that uses Dialogue Manager. */
export function dialogueGame(more = {}) {
  const folder = tempFolder();
  for (const [path, text] of Object.entries({ ...GAME_FILES, ...more })) write(folder, path, text);
  return folder;
}
