// A secret is base64, after a prefix that the receivers' libraries also let people leave out.

const base64Of = (secret: string): string => secret.replace(/^whsec_/, "");

/** The bytes that sign a message. */
export const keyOf = (secret: string): Buffer => Buffer.from(base64Of(secret), "base64");

/** Node decodes any text, but a receiver's library would refuse it, or find other bytes in it. */
export const isSecret = (text: string): boolean =>
  base64Of(text) !== "" && keyOf(text).toString("base64") === base64Of(text);
