import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref for an input that is written only when `value` changes: a `value` prop would wipe typing on any render. */
export function useShownValue(value: string) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return input;
}
