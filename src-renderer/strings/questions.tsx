import { type ReactNode, useState } from 'react';
import { languageName } from '../../src-shared/strings/language-name';
import { currentT } from '../project/preferences';
import { Dialog, showDialog } from '../ui/Dialog';
import { Select } from '../ui/inputs';

interface Question {
  readonly title: string;
  readonly text: string;
  readonly options: readonly { value: string; label: string }[];
}

function Asking({ title, text, options, onDone }: Question & { onDone(answer?: string): void }): ReactNode {
  const [value, setValue] = useState(options[0]?.value ?? '');
  return (
    <Dialog
      title={title}
      onClose={() => onDone()}
      submit={{ label: currentT()('Go on', 'Continuer'), run: () => onDone(value) }}
    >
      <p>{text}</p>
      <Select label={title} value={value} options={options} onChange={setValue} />
    </Dialog>
  );
}

function ask(question: Question): Promise<string | undefined> {
  return new Promise((resolve) =>
    showDialog((close) => (
      <Asking
        {...question}
        onDone={(answer) => {
          close();
          resolve(answer);
        }}
      />
    )),
  );
}

export function askLanguage(code: string, kin: readonly string[]): Promise<string | undefined> {
  const t = currentT();
  return ask({
    title: t('Which language is it?', 'De quelle langue s’agit-il ?'),
    text: t(
      `The project has no ${code}, but has a language close to it.`,
      `Le projet n’a pas de ${code}, mais a une langue voisine.`,
    ),
    options: [
      ...kin.map((value) => ({ value, label: languageName(value, t) })),
      { value: code, label: `${t('A new language:', 'Une nouvelle langue :')} ${languageName(code, t)}` },
    ],
  });
}

export function askEncoding(file: string): Promise<string | undefined> {
  const t = currentT();
  const encodings = {
    'windows-1251': t('Cyrillic', 'Cyrillique'),
    'windows-1250': t('Central European', 'Europe centrale'),
    'windows-1253': t('Greek', 'Grec'),
    'windows-1254': t('Turkish', 'Turc'),
    'windows-1255': t('Hebrew', 'Hébreu'),
    'windows-1256': t('Arabic', 'Arabe'),
    'windows-1257': t('Baltic', 'Balte'),
    'windows-1258': t('Vietnamese', 'Vietnamien'),
    'windows-874': t('Thai', 'Thaï'),
    shift_jis: t('Japanese', 'Japonais'),
    gbk: t('Simplified Chinese', 'Chinois simplifié'),
    big5: t('Traditional Chinese', 'Chinois traditionnel'),
    'euc-kr': t('Korean', 'Coréen'),
    'windows-1252': t('Western European', 'Europe occidentale'),
  };
  return ask({
    title: t('Which encoding is it in?', 'Quel est son encodage ?'),
    text: t(
      `${file} is not in Unicode, and does not say what it is in. Check the words in the preview that follows.`,
      `${file} n’est pas en Unicode, et ne dit pas son encodage. Vérifiez les mots dans l’aperçu qui suit.`,
    ),
    options: Object.entries(encodings).map(([value, name]) => ({ value, label: `${name} (${value})` })),
  });
}
