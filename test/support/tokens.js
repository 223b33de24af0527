import { SignJWT } from "jose";

export const JWT_SECRET = "a-secret-of-at-least-thirty-two-characters";

export const signJwt = (claims, key = Buffer.from(JWT_SECRET), header = { alg: "HS256" }) =>
  new SignJWT(claims).setProtectedHeader(header).sign(key);

export const newGuestToken = async (client) =>
  (await client.get("mutation { createGuestToken { token } }")).token;
