import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { type NumberRules, rulesInWords } from './number-rules';
import { useShownValue } from './use-shown-value';

interface Option<Value> {
  value: Value;
  label: string;
}

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  /** A longer explanation, shown on hover. */
  hint?: string;
  disabled?: boolean;
}

function Field({ label, hint, control }: { label: string; hint?: string; control: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field" title={hint}>
      <label for={id}>{label}</label>
      {control(id)}
    </div>
  );
}

export function Select<Value>(props: FieldProps<Value> & { options: readonly Option<Value>[] }) {
  const { label, hint, value, options, disabled, onChange } = props;
  const control = (id: string) => (
    <select
      id={id}
      disabled={disabled}
      value={options.findIndex((option) => option.value === value)}
      onChange={(event) => onChange(options[event.currentTarget.selectedIndex].value)}
    >
      {options.map((option, index) => (
        <option value={index}>{option.label}</option>
      ))}
    </select>
  );
  return <Field label={label} hint={hint} control={control} />;
}

type NumberFieldProps = NumberRules & {
  /** What applies while the field is empty. */
  placeholder?: string;
} & (({ required: true } & FieldProps<number>) | ({ required?: false } & FieldProps<number | undefined>));

/** Reports a value on Enter or blur, and undefined when emptied. An invalid entry is reverted. */
export function NumberField(props: NumberFieldProps) {
  const { label, hint, value, min, max, step, placeholder, required, disabled } = props;
  const shown = String(value ?? '');
  const input = useShownValue(shown);
  const [isRefused, setRefused] = useState(false);
  useLayoutEffect(() => setRefused(false), [shown]);
  const commit = (field: HTMLInputElement) => {
    const { valid } = field.validity;
    setRefused(!valid);
    // The field must not show one number beside the results of another.
    if (!valid) field.value = shown;
    else if (field.value !== '') props.onChange(field.valueAsNumber);
    else if (!props.required) props.onChange(undefined);
  };
  const rules = { min, max, step, placeholder, required, disabled };
  const control = (id: string) => (
    <>
      <input
        id={id}
        type="number"
        ref={input}
        onChange={(event) => commit(event.currentTarget)}
        // Non-numeric text in an empty field fires no change event.
        onBlur={({ currentTarget: field }) => field.validity.badInput && commit(field)}
        {...rules}
      />
      {isRefused && (
        <span class="field-refusal" role="alert">
          {rulesInWords(rules)}
        </span>
      )}
    </>
  );
  return <Field label={label} hint={hint} control={control} />;
}

/** Reports its text on Enter or on leaving the field. */
export function TextField({ label, hint, value, onChange, ...rest }: FieldProps<string> & { placeholder?: string }) {
  const input = useShownValue(value);
  const control = (id: string) => (
    <input id={id} type="text" ref={input} onChange={(event) => onChange(event.currentTarget.value)} {...rest} />
  );
  return <Field label={label} hint={hint} control={control} />;
}

export function Checkbox({ label, hint, value, disabled, onChange }: FieldProps<boolean>) {
  return (
    <label class="checkbox" title={hint}>
      <input
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

/** A few exclusive choices side by side. They are radio buttons, so the arrow keys work. */
export function Segmented<Value>(props: FieldProps<Value> & { options: readonly Option<Value>[] }) {
  const { label, hint, value, options, disabled, onChange } = props;
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label} title={hint}>
      {options.map((option) => (
        <label>
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={disabled}
            onChange={() => onChange(option.value)}
          />
          <span>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
