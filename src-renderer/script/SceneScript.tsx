import { lineNumbers } from '@codemirror/view';
import { CircleAlert, Plus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { startsWith } from '../../src-shared/change/path';
import { type Finding, isError } from '../../src-shared/data/finding';
import { readGame } from '../../src-shared/data/game';
import { phrase } from '../../src-shared/messages/language';
import { branchesOf } from '../../src-shared/script/branches';
import { nameBookOf } from '../../src-shared/script/names';
import { canCreate } from '../../src-shared/script/unknown-names';
import { useLanguages } from '../data/edit';
import { useFindings } from '../data/findings';
import { askToUpgrade } from '../data/upgrade';
import { useT } from '../project/preferences';
import { useRoute } from '../project/route';
import { Boundary } from '../ui/Boundary';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { showTakes, takeGutter } from '../voice/take-gutter';
import { useTakes } from '../voice/takes';
import { BranchView } from './BranchView';
import { CREATE_KEYS, goToLine } from './editor/definitions';
import { type Remark, remarksOf, underline } from './editor/diagnostics';
import { ScenePreview } from './ScenePreview';
import { SceneSession, type SceneState } from './scene-session';

const REMARKS_SHOWN = 5;
const NEVER_SAID = phrase(
  'Nothing leads to this line, so it is never said.',
  'Rien ne mène à cette réplique : elle n’est jamais dite.',
);

/** What the checks say of the stored scene, by line. An unknown name and a type error have their own marks. */
function sceneRemarks({ data, reading, outline }: SceneState, scene: string, findings: readonly Finding[]): Remark[] {
  if (!outline) return [];
  const lacking = new Set(reading.mentions.filter(({ exists }) => !exists).map(({ line }) => line));
  const mistaken = new Set(reading.mistakes.map(({ line }) => line));
  const found = findings
    .filter(({ path }) => startsWith(path, ['story_scenes', scene, 'steps']))
    .filter(({ code, path }) => code !== 'type_error' || !mistaken.has(outline.lineAt(path.slice(3)) ?? 0))
    .map(
      (one): Remark => ({
        line: outline.lineAt(one.path.slice(3)) ?? 1,
        words: one.words,
        severity: isError(one) ? 'error' : 'warning',
      }),
    );
  return [
    ...found.filter(({ line }) => !lacking.has(line)),
    ...outline
      .neverSaid(readGame(data), scene)
      .map((line): Remark => ({ line, words: NEVER_SAID, severity: 'warning' })),
  ];
}

function Remarks({
  session,
  state,
  remarks,
}: {
  session: SceneSession;
  state: SceneState;
  remarks: readonly Remark[];
}): ReactNode {
  const t = useT();
  const { errors, unknown } = state.reading;
  const creatable = unknown.filter(canCreate);
  return (
    <div className="script-remarks">
      {errors.length > 0 && (
        <Notice
          tone="warning"
          actions={
            <>
              {errors.some(({ words }) => 'needsUpgrade' in words) && (
                <Button onClick={askToUpgrade}>{t('Upgrade…', 'Mettre à niveau…')}</Button>
              )}
              <Button onClick={() => session.discard()}>{t('Discard', 'Abandonner')}</Button>
            </>
          }
        >
          {t(
            'This text is kept, and enters the draft once it is mended.',
            'Ce texte est gardé, et entrera dans le brouillon une fois corrigé.',
          )}
        </Notice>
      )}
      {creatable.length > 0 && (
        <Button kind="quiet" icon={Plus} onClick={() => session.create(creatable)}>
          <span className="truncate">{`${t('Create', 'Créer')} ${creatable.map(({ name }) => name).join(', ')}`}</span>
          <kbd>{CREATE_KEYS}</kbd>
        </Button>
      )}
      {[...remarks.slice(0, REMARKS_SHOWN).entries()].map(([rank, { line, words, severity }]) => (
        <button
          key={rank}
          type="button"
          className="list-item small"
          data-severity={severity}
          onClick={() => goToLine(session.view, line)}
        >
          {severity === 'error' ? <CircleAlert aria-hidden /> : <TriangleAlert aria-hidden />}
          {t(`Line ${line}: ${words.en}`, `Ligne ${line} : ${words.fr}`)}
        </button>
      ))}
    </div>
  );
}

/** Puts the caret on the step that a link, such as a finding's, names. */
function useLanding(session: SceneSession | undefined, state: SceneState | undefined): void {
  const [route, landed] = [useRoute(), useRef<unknown>(null)];
  useEffect(() => {
    const [field, ...path] = route.query.field?.split('.') ?? [];
    if (field !== 'steps' || !session || !state || landed.current === route) return;
    landed.current = route;
    queueMicrotask(() => goToLine(session.view, state.outline?.lineAt(path) ?? state.reading.errors[0]?.line ?? 1));
  }, [route, session, state]);
}

interface SceneScriptProps {
  readonly scene: string;
  readonly language: string;
  readonly label: string;
  readonly beside: 'play' | 'branches' | 'nothing';
}

/** A scene of the draft as text, with what it gives beside it. */
export function SceneScript({ scene, language, label, beside }: SceneScriptProps): ReactNode {
  const takes = useTakes(language);
  const languageList = useLanguages().join();
  const parent = useRef<HTMLDivElement>(null);
  // The editor is made again when another window renames the scene, and the typing must go on in it.
  const caret = useRef<number>(undefined);
  const [session, setSession] = useState<SceneSession>();
  const [state, onSettled] = useState<SceneState>();
  useEffect(() => {
    if (!parent.current) return;
    const [languages, extensions] = [languageList.split(',').filter(Boolean), [lineNumbers(), takeGutter]];
    const opened = new SceneSession({
      scene,
      language,
      languages,
      label,
      parent: parent.current,
      extensions,
      onSettled,
    });
    setSession(opened);
    if (caret.current !== undefined) {
      opened.view.dispatch({ selection: { anchor: Math.min(caret.current, opened.view.state.doc.length) } });
      opened.view.focus();
    }
    return () => {
      caret.current = opened.view.hasFocus ? opened.view.state.selection.main.head : undefined;
      opened.close();
    };
  }, [scene, language, languageList, label]);

  const findings = useFindings(state?.data);
  const remarks = useMemo(
    () => (state ? [...remarksOf(state.reading), ...sceneRemarks(state, scene, findings)] : []),
    [state, scene, findings],
  );
  useEffect(() => {
    if (!session || session.view.state.doc !== state?.doc) return;
    underline(session.view, session, state.reading, remarks);
    if (state.outline) showTakes(session.view, state.outline, takes);
  }, [session, state, remarks, takes]);
  useLanding(session, state);

  const lastOutline = useRef(state?.outline);
  lastOutline.current = state?.outline ?? lastOutline.current;
  return (
    <div className="scene-script" data-beside={beside}>
      <div>
        <div ref={parent} />
        {session && state && <Remarks session={session} state={state} remarks={remarks} />}
      </div>
      <Boundary compact>
        {state && beside === 'play' && <ScenePreview data={state.data} scene={scene} language={language} />}
        {session && state && lastOutline.current && beside === 'branches' && (
          <BranchView
            graph={branchesOf(nameBookOf(state.data, language), lastOutline.current)}
            onPick={(line) => goToLine(session.view, line)}
          />
        )}
      </Boundary>
    </div>
  );
}
