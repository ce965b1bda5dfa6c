import { Inflate } from "fflate";
import { invalid, messageOf } from "../../../errors.ts";

export interface ZipEntry {
  /** Unpacked, as the archive declares it. An entry that proves longer is refused. */
  size: number;
  read(): Generator<Uint8Array>;
}

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;
const IN_ZIP64_FIELD = 0xffffffff;
const STORED = 0;
/** Deflate packs at most about 1,000 to 1, so no slice unpacks to more than 4 MB. */
const SLICE_BYTES = 4096;

export function damagedWorkbook(cause: string): Error {
  return invalid(
    "invalid_workbook",
    `The file is not a readable XLSX workbook (${cause}). Save it again as XLSX or CSV.`,
  );
}

/**
 * An archive's entries by lower-case name. Zip libraries either unpack an entry whole or read entries in file order;
 * a workbook needs its parts streamed, and in an order of its own.
 */
export function zipEntries(archive: Uint8Array): Map<string, ZipEntry> {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.byteLength);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const entries = new Map<string, ZipEntry>();
  try {
    let end = archive.length - 22;
    while (long(end) !== END_OF_DIRECTORY) end -= 1;
    let at = long(end + 16) === IN_ZIP64_FIELD ? long(long(end - 12) + 48) : long(end + 16);
    for (; long(at) === DIRECTORY_ENTRY; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
      const nameEnd = at + 46 + short(at + 28);
      let zip64 = nameEnd - 4;
      const wide = (field: number): number => {
        if (long(field) !== IN_ZIP64_FIELD) return long(field);
        zip64 += 8;
        return Number(view.getBigUint64(zip64, true));
      };
      const [size, packedSize, header] = [wide(at + 24), wide(at + 20), wide(at + 42)];
      const start = header + 30 + short(header + 26) + short(header + 28);
      const packed = archive.subarray(start, start + packedSize);
      const isStored = short(at + 10) === STORED;
      const name = new TextDecoder().decode(archive.subarray(at + 46, nameEnd));
      entries.set(name.replaceAll("\\", "/").toLowerCase(), { size, read: () => unpack(packed, isStored, size) });
    }
  } catch {
    throw damagedWorkbook("it is cut short, or not a zip archive");
  }
  return entries;
}

function* unpack(packed: Uint8Array, isStored: boolean, size: number): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const inflate = new Inflate((piece) => pieces.push(piece));
  let unpacked = 0;
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    const slice = packed.subarray(at, at + SLICE_BYTES);
    try {
      if (isStored) pieces.push(slice);
      else inflate.push(slice, at + SLICE_BYTES >= packed.length);
    } catch (error) {
      throw damagedWorkbook(messageOf(error));
    }
    for (const piece of pieces.splice(0)) {
      unpacked += piece.length;
      if (unpacked > size) throw damagedWorkbook("a part is longer than it declares");
      yield piece;
    }
  }
}
