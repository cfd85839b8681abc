import { useId, useState } from 'preact/hooks';
import { formatCount } from '../../../src/core/numbers';
import type { FormField } from '../../../src/core/predict/form/fields';
import type { FieldRemark } from '../../../src/core/predict/form/read-form';
import { plural } from '../../../src/core/words';
import type { Form } from '../../../src/jobs/predict/form';
import { Button } from '../../shared/components';
import { Combobox } from '../../shared/components/combobox';

/** More fields than this are ranked and folded; fewer keep the file's order, in which people copy a row. */
const FEW_FIELDS = 20;

interface FieldsProps {
  form: Form;
  /** The fields' names as the file has them. */
  fileOrder: string[];
  texts: string[];
  remarks: (FieldRemark | null)[];
  onText: (name: string, text: string) => void;
}

export function Fields({ form: { fields, ranking }, fileOrder, texts, remarks, onText }: FieldsProps) {
  const [filter, setFilter] = useState('');
  const [showsAll, setShowsAll] = useState(false);
  const areMany = fields.length > FEW_FIELDS;
  const places = new Map((areMany ? ranking : fileOrder).map((name, place) => [name, place]));
  const placeOf = (at: number) => places.get(fields[at].name) ?? fields.length;
  const search = areMany ? filter.trim().toLowerCase() : '';
  const found = [...fields.keys()]
    .filter((at) => fields[at].name.toLowerCase().includes(search))
    .sort((a, b) => placeOf(a) - placeOf(b));
  return (
    <>
      {areMany && (
        <div class="predict-line">
          <input
            type="search"
            aria-label="Filter the columns"
            placeholder={`Filter ${plural(fields.length, 'column')}, most important first`}
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        </div>
      )}
      <div class="predict-fields">
        {found.slice(0, showsAll ? undefined : FEW_FIELDS).map((at) => (
          <Field key={fields[at].name} field={fields[at]} text={texts[at]} remark={remarks[at]} onText={onText} />
        ))}
      </div>
      {found.length === 0 && <p class="muted">No column has such a name.</p>}
      {found.length > FEW_FIELDS && (
        <Button kind="link" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? `Show the leading ${FEW_FIELDS}` : `Show all ${formatCount(found.length)} columns`}
        </Button>
      )}
    </>
  );
}

interface FieldProps extends Pick<FieldsProps, 'onText'> {
  field: FormField;
  text: string;
  remark: FieldRemark | null | undefined;
}

function Field({ field: { name, type, range, levels }, text, remark, onText }: FieldProps) {
  const id = useId();
  const remarkId = `${id}-remark`;
  const shared = { id, value: text, placeholder: 'missing', 'aria-describedby': remark ? remarkId : undefined };
  return (
    <>
      <label for={id}>{name}</label>
      {type === 'category' ? (
        <Combobox {...shared} choices={levels} onText={(typed) => onText(name, typed)} />
      ) : (
        <input
          {...shared}
          type="text"
          inputMode={type === 'number' ? 'decimal' : 'text'}
          autocomplete="off"
          spellcheck={false}
          title={range && `Training rows: ${range}`}
          aria-invalid={remark?.kind === 'unreadable'}
          onInput={(event) => onText(name, event.currentTarget.value)}
        />
      )}
      {remark && (
        <p id={remarkId} class={`predict-remark predict-remark-${remark.kind}`}>
          {remark.message}
          {remark.kind === 'unreadable' && ' It counts as missing.'}
        </p>
      )}
    </>
  );
}
