import { request } from "../asking.ts";
import { saveToml } from "../files.ts";
import { chartNow } from "./state.ts";

/** Save the chart as a file, named after it. */
export async function exportChart(): Promise<void> {
  const file = (await request({ do: "export_chart" }))?.chart_file;
  const words = chartNow()?.name.match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
  if (file) saveToml(file, words.join("-").toLowerCase());
}
