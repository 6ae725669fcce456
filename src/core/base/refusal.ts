import { UserError, type Text } from "./text";

/** The value, unless it is a refusal, which is thrown as a `UserError`. */
export function accepted<Value extends object>(value: Value): Exclude<Value, { refusal: Text }> {
  if ("refusal" in value) throw new UserError(value.refusal as Text);
  return value as Exclude<Value, { refusal: Text }>;
}
