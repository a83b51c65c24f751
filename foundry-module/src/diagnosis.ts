// Works out why the server cannot be reached. To a script, a browser's block looks like a dead server.
import { DEFAULT_ADDRESS } from "./settings.ts";

export type Cause =
  | "bad_address"
  | "mixed_content"
  | "permission"
  | "insecure_page"
  | "wrong_address"
  | "wrong_scheme"
  | "socket_blocked"
  | "certificate"
  | "not_running";

const PROBE_MS = 3000;
// After many failures, Chromium holds each new socket back for up to five seconds.
const SOCKET_MS = 8000;

const isLoopback = (host: string) => /^(.+\.)?localhost$|^127(\.\d+){3}$|^\[::1\]$/.test(host);
const isLocal = (host: string) =>
  isLoopback(host) || /\.local$|^(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/.test(host);

/** An address as people type it: with no scheme, or with the one from a browser's address bar. */
export function tidyAddress(typed: string): string {
  const address = (typed.trim() || DEFAULT_ADDRESS).replace(/^http(?=s?:\/\/)/i, "ws");
  return address.includes("://")
    ? address.replace(/^wss?/i, (scheme) => scheme.toLowerCase())
    : `ws://${address}`;
}

/** Chromium parses a host with spaces in it, and throws only when asked to connect. */
export function isAddress(address: string): boolean {
  if (!URL.canParse(address) || address.includes("#")) return false;
  const { protocol, hostname } = new URL(address);
  return ["ws:", "wss:"].includes(protocol) && /^([\w.-]+|\[.+\])$/.test(hostname);
}

/** Whether Voidhelm, something else or nothing answers an ordinary web request at `url`. */
async function probe(url: URL, secure: boolean): Promise<"voidhelm" | "other" | "nothing"> {
  const health = `${secure ? "https" : "http"}://${url.host}${url.pathname.replace(/\/$/, "")}/health`;
  const get = (mode: RequestMode) =>
    fetch(health, { mode, cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).catch(() => null);
  const body = await (await get("cors"))?.json().catch(() => null);
  if (body?.server === "voidhelm") return "voidhelm";
  return (await get("no-cors")) ? "other" : "nothing";
}

function socketOpens(url: URL): Promise<boolean> {
  const socket = new WebSocket(url);
  return new Promise<boolean>((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onclose = () => resolve(false);
    setTimeout(resolve, SOCKET_MS, false);
  }).finally(() => socket.close());
}

async function mayReachLocalNetwork(host: string): Promise<boolean> {
  const name = (isLoopback(host) ? "loopback-network" : "local-network") as PermissionName;
  const status = await navigator.permissions.query({ name }).catch(() => null);
  return !status || status.state === "granted";
}

/** Null means that nothing is wrong any more: the server has come up since the last attempt. */
export async function diagnose(address: string): Promise<Cause | null> {
  if (!isAddress(address)) return "bad_address";
  const url = new URL(address);
  const secure = url.protocol === "wss:";
  if (location.protocol === "https:" && !secure && !isLocal(url.hostname)) return "mixed_content";

  // A web request also raises the browser's local-network prompt, where a socket alone may not.
  const answer = await probe(url, secure);
  if (answer === "other") return "wrong_address";
  if (answer === "voidhelm") return (await socketOpens(url)) ? null : "socket_blocked";
  if ((await probe(url, !secure)) === "voidhelm") return "wrong_scheme";
  // A script cannot tell a certificate that the browser distrusts from a server that is not there.
  const silent = secure ? "certificate" : "not_running";
  if (!isLocal(url.hostname) || isLocal(location.hostname)) return silent;
  if (!isSecureContext) return "insecure_page";
  return (await mayReachLocalNetwork(url.hostname)) ? silent : "permission";
}
