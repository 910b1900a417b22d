import { readFileSync, rmSync, statSync } from 'node:fs';
import { parseMessage } from '../../src-shared/change/parse';
import type { RecordRef } from '../../src-shared/data/names';
import { SHOW_FILE, shownRecord } from '../../src-shared/levels/api';
import type { Project } from '../project/project';

/** Long enough for the studio to start, and short enough that it does not open on an old wish. */
const FRESH_MS = 300_000;

/** The record that Godot's editor has asked for. Removing the file tells it that a studio has heard. */
export function takeRequest(project: Project): RecordRef | undefined {
  try {
    const path = project.resolve(SHOW_FILE);
    const [text, { mtimeMs }] = [readFileSync(path, 'utf8'), statSync(path)];
    rmSync(path);
    return Date.now() - mtimeMs < FRESH_MS ? shownRecord.parse(parseMessage(text)) : undefined;
  } catch {
    return undefined;
  }
}
