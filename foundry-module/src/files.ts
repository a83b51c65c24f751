// Files on the GM's own computer: reading those to import, and saving an export.
import { word } from "./words.ts";

// It leaves room in a frame for the rest of the request.
const LARGEST_MIB = 7;

type Upload = { name: string; content: Uint8Array };

/** The files as the server takes them, or why they cannot be sent. */
export async function readFiles(chosen: File[]): Promise<{ files: Upload[]; problem: string }> {
  if (chosen.reduce((sum, file) => sum + file.size, 0) > LARGEST_MIB * 2 ** 20)
    return { files: [], problem: word("import.too_large", { most: LARGEST_MIB }) };
  const read = async (file: File) => ({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) });
  try {
    return { files: await Promise.all(chosen.map(read)), problem: "" };
  } catch {
    return { files: [], problem: word("import.unreadable") };
  }
}

export function saveToml(text: string, title: string): void {
  foundry.utils.saveDataToFile(text, "application/toml", `${title}.toml`);
}
