import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { withCommas } from "../../engine/queens/wording.js";
import { wholeNumber } from "../state/params.js";
import { Button } from "./buttons.js";

interface NumberProps {
  label: string;
  /** Undefined leaves the field empty. */
  value: number | undefined;
  min: number;
  max: number;
  onChange: (value: number) => void;
  /** Lets the field be emptied. */
  onClear?: () => void;
  placeholder?: string;
}

/**
 * Acts on a whole value: at Enter, or when the focus leaves. A value out of range changes nothing,
 * says so, and holds its form back. Escape restores the value in use.
 */
export function NumberInput(props: NumberProps & { id?: string }): ReactNode {
  const { id, label, value, min, max, onChange, onClear, placeholder } = props;
  const clean = { value, text: String(value ?? ""), fault: "" };
  const [draft, setDraft] = useState(clean);
  if (draft.value !== value) setDraft(clean);
  const faultId = useId();

  function commit(): void {
    if (draft.text === clean.text) return setDraft(clean);
    try {
      if (onClear && !draft.text.trim()) onClear();
      else onChange(wholeNumber(min, max)(draft.text));
      setDraft(clean);
    } catch {
      const still = value === undefined ? "" : ` Still at ${withCommas(value)}.`;
      const upTo = max === Number.MAX_SAFE_INTEGER ? "or more" : `to ${withCommas(max)}`;
      setDraft({ ...draft, fault: `Enter ${min} ${upTo}.${still}` });
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") setDraft(clean);
    if (event.key !== "Enter") return;
    event.preventDefault();
    commit();
  }

  return (
    <span className="number">
      <input
        {...{ id, placeholder, onKeyDown }}
        ref={(input) => input?.setCustomValidity(draft.fault)}
        inputMode="numeric"
        enterKeyHint="done"
        autoComplete="off"
        aria-label={label}
        aria-invalid={!!draft.fault}
        aria-describedby={faultId}
        value={draft.text}
        onChange={({ target }) => setDraft({ value, text: target.value, fault: "" })}
        onBlur={commit}
      />
      {draft.fault && (
        <span id={faultId} className="notice" role="alert">
          {draft.fault}
        </span>
      )}
    </span>
  );
}

/** A board's size, with its range. It has steppers unless it may be empty. */
export function SizeField(props: Omit<NumberProps, "label">): ReactNode {
  const { value = 0, min, max, onChange, onClear } = props;
  const id = useId();
  const stepper = (label: string, sign: string, to: number): ReactNode =>
    !onClear && (
      <Button aria-label={label} disabled={to < min || to > max} onClick={() => onChange(to)}>
        {sign}
      </Button>
    );
  return (
    <div className="field">
      <label htmlFor={id}>
        Size, {min} to {withCommas(max)}
      </label>
      <div className="joined">
        {stepper("Smaller", "−", value - 1)}
        <NumberInput id={id} label="Size" {...props} />
        {stepper("Larger", "+", value + 1)}
      </div>
    </div>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: NoInfer<Value> | undefined;
  onChange: (value: NoInfer<Value>) => void;
}

export function Choice<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  const { label, options, value, onChange } = props;
  const name = useId();
  return (
    <fieldset className="choice">
      <legend>{label}</legend>
      <div>
        {(Object.keys(options) as Value[]).map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {options[option]}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
