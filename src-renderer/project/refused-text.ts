import { useEffect } from 'react';
import { create } from 'zustand';

/** How many fields show a text that they could not take, such as `7x` for a number. No file holds such a text. */
export const useRefusedTexts = create<number>(() => 0);

/** While a field refuses its text, the bar says "Not saved", and leaving the page asks first. */
export function useReportRefusedText(isRefused: boolean): void {
  useEffect(() => {
    if (!isRefused) return undefined;
    useRefusedTexts.setState((count) => count + 1);
    return () => useRefusedTexts.setState((count) => count - 1);
  }, [isRefused]);
}
