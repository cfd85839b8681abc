import type { InputHTMLAttributes } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import '../../../media/styles/combobox.css';
import { formatCount } from '../../../src/core/numbers';
import { Icon } from './icon';

interface ComboboxProps extends Pick<InputHTMLAttributes<HTMLInputElement>, 'id' | 'placeholder' | 'aria-describedby'> {
  value: string;
  choices: readonly string[];
  onText: (text: string) => void;
}

const MOST_SHOWN = 100;

/** A text field with a list of choices that typing filters. A datalist would hide all but the current value. */
export function Combobox({ value, choices, onText, ...rest }: ComboboxProps) {
  const listId = useId();
  const list = useRef<HTMLUListElement>(null);
  // Null while the list is closed.
  const [search, setSearch] = useState<string | null>(null);
  const [active, setActive] = useState(-1);
  const found = search === null ? [] : choices.filter((choice) => choice.toLowerCase().includes(search));
  const shown = found.slice(0, MOST_SHOWN);
  const isOpen = shown.length > 0;
  useLayoutEffect(() => list.current?.children[active]?.scrollIntoView({ block: 'nearest' }), [active, isOpen]);

  const showAll = () => {
    setSearch('');
    setActive(choices.slice(0, MOST_SHOWN).indexOf(value));
  };
  const take = (choice: string) => {
    onText(choice);
    setSearch(null);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    if (key === 'Escape') setSearch(null);
    else if (key === 'Enter' && isOpen) take(shown[active] ?? value);
    else if (key === 'ArrowDown' || key === 'ArrowUp') {
      event.preventDefault();
      if (!isOpen) showAll();
      else setActive(key === 'ArrowDown' ? Math.min(active + 1, shown.length - 1) : Math.max(active - 1, 0));
    }
  };
  const onInput = (text: string) => {
    onText(text);
    setSearch(text.trim().toLowerCase());
    // An emptied field means a missing value, which Enter must not replace.
    setActive(text.trim() === '' || choices.includes(text) ? -1 : 0);
  };

  return (
    <div class="combobox">
      <input
        type="text"
        role="combobox"
        autocomplete="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen && active >= 0 ? `${listId}-${active}` : undefined}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        onClick={showAll}
        onBlur={() => setSearch(null)}
        onKeyDown={onKeyDown}
        {...rest}
      />
      <Icon name="chevron-down" />
      {isOpen && (
        <ul id={listId} ref={list} role="listbox" tabIndex={-1} onMouseDown={(event) => event.preventDefault()}>
          {shown.map((choice, at) => (
            <li id={`${listId}-${at}`} role="option" aria-selected={at === active} onClick={() => take(choice)}>
              {choice}
            </li>
          ))}
          {found.length > shown.length && (
            <li role="presentation" class="muted">
              Type to search {formatCount(found.length - shown.length)} more
            </li>
          )}
        </ul>
      )}
    </div>
  );
}
