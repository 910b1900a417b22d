import { type ReactNode, useEffect, useState } from 'react';
import { type DialogueOffer, offerDialogue, takeDialogue } from '../../src-shared/dialogue-manager/api';
import type { Phrase } from '../../src-shared/messages/language';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import type { OfferProps, OfferSection } from '../tables/offer-section';
import { Notice } from '../ui/Notice';
import { askRewordings } from './RewordingsDialog';

function Findings({ title, all }: { readonly title: string; readonly all: readonly Phrase[] }): ReactNode {
  const t = useT();
  if (all.length === 0) return null;
  return (
    <details className="offer-group">
      <summary>
        {title} <span className="muted">({all.length})</span>
      </summary>
      <ul className="mentions offer-findings">
        {all.map((words) => (
          <li key={words.en}>{t(words)}</li>
        ))}
      </ul>
    </details>
  );
}

/** The offer's `.dialogue` and `.yarn` files. A second import is not ticked by itself, unless a file was dropped. */
export function useDialogueSection({ folder, isNew, attempt }: OfferProps, isDropped: boolean): OfferSection {
  const t = useT();
  const [offer, setOffer] = useState<DialogueOffer>();
  const [ticked, setTicked] = useState<boolean>();
  const [replacesEdited, setReplacesEdited] = useState(false);
  useEffect(
    () => attempt(() => call(offerDialogue, { folder, replacesEdited }).then(setOffer)),
    [attempt, folder, replacesEdited],
  );
  const { dialogues = 0, yarns = 0, lines = 0, added = 0, changed = 0, isMerge = false } = offer ?? {};
  const isTaken = dialogues + yarns > 0 && (ticked ?? (isDropped || !isMerge));
  const files = Object.entries({ 'Dialogue Manager': dialogues, Yarn: yarns })
    .filter(([, count]) => count > 0)
    .map(([tool, count]) => t.count(count, [`${tool} file`, `${tool} files`], [`fichier ${tool}`, `fichiers ${tool}`]));
  const said = t.count(lines, ['line', 'lines'], ['réplique', 'répliques']);
  const scenes = t.count(added, ['new scene', 'new scenes'], ['nouvelle scène', 'nouvelles scènes']);
  const merged = t.count(changed, ['scene changes', 'scenes change'], ['scène change', 'scènes changent']);
  return {
    view: (
      <div key="dialogue">
        {isDropped && (
          <Notice>
            {t(
              'A .dialogue file is read from the game’s folder, with the scripts and translations that it needs. If the one that you dropped is elsewhere, copy it there first.',
              'Un fichier .dialogue est lu dans le dossier du jeu, avec les scripts et les traductions dont il a besoin. Si celui que vous avez déposé est ailleurs, copiez-l’y d’abord.',
            )}
          </Notice>
        )}
        {offer && files.length > 0 && (
          <>
            <label className="offer-line offer-dialogue">
              <input type="checkbox" checked={isTaken} onChange={({ target }) => setTicked(target.checked)} />
              <strong>{t('Dialogue', 'Dialogues')}</strong>
              <span>{[...files, said, scenes, ...(isMerge ? [merged] : [])].join(' · ')}</span>
            </label>
            <p className="muted offer-findings">
              {isMerge
                ? t(
                    'The files’ words replace those of their scenes in the draft. Lines keep their ids.',
                    'Le texte des fichiers remplace celui de leurs scènes dans le brouillon. Les répliques gardent leurs identifiants.',
                  )
                : t(
                    'It is copied into the draft as scenes. Its files are only read.',
                    'Ils sont copiés dans le brouillon, en scènes. Leurs fichiers sont seulement lus.',
                  )}
            </p>
            {(offer.kept.length > 0 || replacesEdited) && (
              <label className="offer-line">
                <input
                  type="checkbox"
                  checked={replacesEdited}
                  onChange={({ target }) => setReplacesEdited(target.checked)}
                />
                {t('Also replace the scenes that were edited here', 'Remplacer aussi les scènes modifiées ici')}
              </label>
            )}
            <Findings title={t('Edited here, and kept', 'Modifiées ici, et gardées')} all={offer.kept} />
            <Findings
              title={t('Responses that can never be shown', 'Réponses qui ne peuvent jamais s’afficher')}
              all={offer.neverShown}
            />
            <Findings
              title={t('What plays differently here', 'Ce qui se joue autrement ici')}
              all={offer.unexpressed}
            />
            <Findings title={t('Other remarks', 'Autres remarques')} all={offer.warnings} />
          </>
        )}
      </div>
    ),
    chosen: isTaken ? t.count(lines, ['line of dialogue', 'lines of dialogue'], ['réplique', 'répliques']) : undefined,
    unread: offer?.unread ?? [],
    isReady: offer !== undefined,
    fault: undefined,
    async take() {
      const reworded = isTaken && (await askRewordings(() => offer?.doubts ?? []));
      if (reworded) await call(takeDialogue, { folder, isOpen: !isNew, replacesEdited, reworded: [...reworded] });
    },
  };
}
