import { useFileLookup } from '../audio/catalogue';
import { draftDocument } from '../project/documents';
import '../strings/strings.css';
import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { dotted } from '../../src-shared/change/path';
import { nameOf } from '../../src-shared/data/names';
import { languageOptions } from '../../src-shared/strings/language-name';
import {
  type ActorSheet,
  acceptTakes,
  actorSheets,
  noteSheet,
  noteTakes,
  type VoicedLine,
  voiceCoverage,
} from '../../src-shared/voice/coverage';
import { withLineIds } from '../../src-shared/voice/lines';
import { VOICE_FOLDER } from '../../src-shared/voice/takes';
import { useLanguages, useWording } from '../data/edit';
import { openPath } from '../data/FindingList';
import { proposeChange } from '../data/proposal';
import { useProjectContext } from '../project/session';
import { call } from '../project/transport';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { download } from '../ui/files';
import { Segmented, Select } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { toastFailure } from '../ui/toast';
import { TakeButton } from './TakeButton';
import { allTakes } from './takes';

const SHOWN = 100;

/** What is noted is read from the draft's file, so the page's edits go there first. */
const onceSaved = (note: () => Promise<unknown>): void => void draftDocument.sync().then(note).catch(toastFailure);

function LineList({
  lines,
  language,
  onOpen,
}: {
  lines: readonly VoicedLine[];
  language: string;
  onOpen(): void;
}): ReactNode {
  const { data, t } = useWording();
  return (
    <div className="text-rows scroll">
      {lines.slice(0, SHOWN).map(({ path, id, speaker, scene, text, recorded, fault }) => (
        <div key={dotted(path)} className="row">
          <button
            type="button"
            className="list-item grow"
            onClick={() => {
              onOpen();
              openPath(path);
            }}
          >
            <span className="muted small truncate">
              {[nameOf(data, 'story_scenes', scene, t.language), nameOf(data, 'characters', speaker, t.language), id]
                .filter(Boolean)
                .join(' › ')}
            </span>
            <span>{text}</span>
            {fault && <span className="muted">{t(fault.words)}</span>}
            {!fault && recorded?.unsure && (
              <span className="muted">
                {t(
                  'Listen to it. The actor had two sheets, and the other said:',
                  'Écoutez-la. Le comédien a eu deux feuilles, et l’autre disait :',
                )}
              </span>
            )}
            {!fault && recorded && (
              <del className="muted">
                {recorded.speaker &&
                  recorded.speaker !== speaker &&
                  `${nameOf(data, 'characters', recorded.speaker, t.language)}: `}
                {recorded.text}
              </del>
            )}
          </button>
          {!fault && recorded && id !== undefined && (
            <Button onClick={() => onceSaved(() => call(acceptTakes, { language, ids: [id] }))}>
              {t('It will do', 'Elle convient')}
            </Button>
          )}
          <TakeButton id={id} language={language} />
        </div>
      ))}
      {lines.length === 0 && <p className="list-item muted">{t('None.', 'Aucune.')}</p>}
      {lines.length > SHOWN && (
        <p className="list-item muted">
          {t(`And ${lines.length - SHOWN} more.`, `Et ${lines.length - SHOWN} de plus.`)}
        </p>
      )}
    </div>
  );
}

/** What is recorded and what is left, with a sheet for each actor. */
export function VoiceDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data, t } = useWording();
  const [languages, projectContext] = [useLanguages(), useProjectContext()];
  const takes = allTakes(projectContext);
  const [language, setLanguage] = useState(languages[0] ?? takes[0]?.language ?? 'en');
  const [page, setPage] = useState<'actors' | 'missing' | 'rewritten' | 'faulty'>('actors');
  const lookUp = useFileLookup();
  useEffect(() => {
    if (takes.length > 0) call(noteTakes, {}).catch(toastFailure);
  }, [takes]);
  const { lines, strays } = useMemo(
    () => voiceCoverage({ data, languages }, language, projectContext, lookUp),
    [data, languages, language, projectContext, lookUp],
  );
  const having = (status: string, among = lines): VoicedLine[] => among.filter((line) => line.status === status);
  const folder = `${projectContext.soundRoot}${VOICE_FOLDER}/${language}/`;
  const handOut = (sheet: ActorSheet): void => {
    download(sheet.file, sheet.csv(), 'text/csv');
    onceSaved(() => call(noteSheet, { language, ids: sheet.lines.flatMap(({ id }) => id ?? []) }));
  };
  const giveIds = t('Give them ids', 'Leur donner un identifiant');
  return (
    <Dialog wide title={t('Voice recordings', 'Enregistrements des voix')} onClose={onClose}>
      <div className="row wrap">
        <Segmented<typeof page>
          label={t('Show', 'Afficher')}
          value={page}
          options={[
            { value: 'actors', label: t('Actors', 'Comédiens') },
            { value: 'missing', label: `${t('No take', 'Sans prise')} (${having('missing').length})` },
            { value: 'rewritten', label: `${t('Rewritten', 'Réécrites')} (${having('rewritten').length})` },
            { value: 'faulty', label: `${t('Faulty', 'Défectueuses')} (${having('faulty').length})` },
          ]}
          onChange={setPage}
        />
        {languages.length > 1 && (
          <Select
            label={t('Language', 'Langue')}
            value={language}
            options={languageOptions(languages, t)}
            onChange={setLanguage}
          />
        )}
      </div>
      <p className="muted small">
        {t(
          `Put each take in ${folder}, under the name that its sheet gives.`,
          `Mettez chaque prise dans ${folder}, sous le nom que donne sa feuille.`,
        )}
      </p>
      {lines.some(({ id }) => id === undefined) && (
        <Notice
          actions={
            <Button onClick={() => proposeChange({ title: giveIds, verb: giveIds, change: withLineIds })}>
              {giveIds}…
            </Button>
          }
        >
          {t(
            'Some lines have no id to name a recording after.',
            'Des répliques n’ont pas d’identifiant pour nommer leur enregistrement.',
          )}
        </Notice>
      )}
      {strays.length > 0 && (
        <Notice tone="warning">
          {t('Named after no line: ', 'Fichiers sans réplique : ')}
          {strays
            .slice(0, 10)
            .map((path) => path.slice(folder.length))
            .join(', ')}
        </Notice>
      )}
      {page === 'actors' ? (
        <div className="text-rows scroll">
          {actorSheets({ data }, language, lines).map((sheet) => {
            const [name, done] = [
              sheet.name || t('No speaker', 'Sans personnage'),
              having('recorded', sheet.lines).length,
            ];
            return (
              <div key={sheet.file} className="progress-row">
                <span className="truncate">{name}</span>
                <progress aria-label={name} max={sheet.lines.length} value={done} />
                <span className="muted small">{`${done} / ${sheet.lines.length}`}</span>
                <IconButton
                  icon={Download}
                  label={t(`Sheet for ${name}`, `Feuille de ${name}`)}
                  onClick={() => handOut(sheet)}
                />
              </div>
            );
          })}
        </div>
      ) : (
        <LineList lines={having(page)} language={language} onOpen={onClose} />
      )}
    </Dialog>
  );
}
