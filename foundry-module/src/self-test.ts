export async function selfTest(): Promise<string> {
  return "";
}
