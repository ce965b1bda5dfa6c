import { AppError } from "../../core/errors.ts";
import { deriveKey, keyIdOf } from "./master-key.ts";

const NONCE_BYTES = 12;

/** Where a secret is kept. It is part of the encryption, so a row copied elsewhere cannot be read. */
export interface Place {
  projectId: string;
  owner: string;
  name: string;
}

export interface Sealed {
  keyId: string;
  sealed: string;
}

export async function seal(masterKey: Buffer, place: Place, value: string): Promise<Sealed> {
  const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const encrypted = await crypto.subtle.encrypt(algorithm(place, nonce), await aesKey(masterKey), Buffer.from(value));
  return { keyId: keyIdOf(masterKey), sealed: Buffer.concat([nonce, new Uint8Array(encrypted)]).toString("base64") };
}

export async function unseal(masterKeys: Buffer[], row: Place & Sealed): Promise<string> {
  const masterKey = masterKeys.find((key) => keyIdOf(key) === row.keyId);
  if (!masterKey) throw unreadable(row, "was encrypted with a master key that this server no longer has");
  const bytes = Buffer.from(row.sealed, "base64");
  const nonce = bytes.subarray(0, NONCE_BYTES);
  try {
    const value = await crypto.subtle.decrypt(
      algorithm(row, nonce),
      await aesKey(masterKey),
      bytes.subarray(NONCE_BYTES),
    );
    return Buffer.from(value).toString();
  } catch {
    throw unreadable(row, "is damaged");
  }
}

function algorithm(place: Place, iv: Uint8Array): SubtleCryptoEncryptAlgorithm {
  return {
    name: "AES-GCM",
    iv,
    additionalData: Buffer.from(JSON.stringify([place.projectId, place.owner, place.name])),
  };
}

function aesKey(masterKey: Buffer): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", deriveKey(masterKey, "secrets"), "AES-GCM", false, ["encrypt", "decrypt"]);
}

function unreadable({ name }: Place, why: string): AppError {
  return new AppError("conflict", "secret_unreadable", `The secret "${name}" ${why}. Type it again.`);
}
