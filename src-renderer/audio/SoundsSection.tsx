import { Fragment, useEffect, useState } from 'react';
import { adoptSounds, type OfferedFolder, offerSounds, type SoundOffer } from '../../src-shared/audio/offer';
import { KIND_WORDS } from '../../src-shared/audio/words';
import { KINDS, type SoundFolders } from '../../src-shared/project/sound-folders';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import type { OfferProps, OfferSection } from '../tables/offer-section';
import { Select } from '../ui/inputs';

export function useSoundsSection({ folder, attempt }: OfferProps): OfferSection {
  const t = useT();
  const [offer, setOffer] = useState<SoundOffer>();
  const [corrected, setCorrected] = useState<ReadonlyMap<string, SoundFolders[string]>>(new Map());
  useEffect(() => attempt(() => call(offerSounds, { folder }).then(setOffer)), [attempt, folder]);
  const folders = offer?.folders ?? [];
  const kindOf = (each: OfferedFolder): SoundFolders[string] => corrected.get(each.folder) ?? each.kind;
  const count = folders.reduce((sum, each) => sum + (kindOf(each) === 'none' ? 0 : each.count), 0);
  const options = [
    ...KINDS.map((kind) => ({ value: kind, label: t(KIND_WORDS[kind]) })),
    { value: 'none' as const, label: t('Leave out', 'Laisser de côté') },
  ];
  return {
    view: (
      <Fragment key="sounds">
        {folders.length > 0 && (
          <table className="offer offer-sounds" aria-label={t('Sounds', 'Sons')}>
            <thead>
              <tr>
                <th>{t('Folder of sounds', 'Dossier de sons')}</th>
                <th className="offer-count">{t('Files', 'Fichiers')}</th>
                <th>{t('Kind', 'Type')}</th>
              </tr>
            </thead>
            <tbody>
              {folders.map((each) => (
                <tr key={each.folder}>
                  <td>{each.folder}</td>
                  <td className="offer-count">{each.count}</td>
                  <td>
                    <Select
                      label={t(`Kind of ${each.folder}`, `Type de ${each.folder}`)}
                      value={kindOf(each)}
                      options={options}
                      onChange={(kind) => setCorrected(new Map(corrected).set(each.folder, kind))}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Fragment>
    ),
    chosen: count > 0 ? t.count(count, ['sound', 'sounds'], ['son', 'sons']) : undefined,
    unread: offer?.unread ?? [],
    isReady: offer !== undefined,
    fault: undefined,
    take: () =>
      call(adoptSounds, { folder, folders: Object.fromEntries(folders.map((each) => [each.folder, kindOf(each)])) }),
  };
}
