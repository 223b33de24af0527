import { type ReactNode, useState } from "react";

interface Props {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** Reports whole numbers in range, and keeps whatever else is typed on the way to one. */
export function NumberField({ label, value, min, max, onChange }: Props): ReactNode {
  const [draft, setDraft] = useState({ value, text: String(value) });
  if (draft.value !== value) setDraft({ value, text: String(value) });
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        required
        min={min}
        max={max}
        value={draft.text}
        onChange={({ target }) => {
          setDraft({ value, text: target.value });
          if (target.validity.valid) onChange(target.valueAsNumber);
        }}
      />
    </label>
  );
}
