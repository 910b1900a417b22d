/** The path that a file at `from` means by `written`, which may be relative to its folder. Both are `res://` paths. */
export function resolvePath(from: string, written: string): string {
  if (written.includes('://')) return written;
  const steps = from.slice('res://'.length).split('/').slice(0, -1);
  for (const step of written.split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return `res://${steps.join('/')}`;
}
