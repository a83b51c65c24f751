// What the module adds to Foundry, and the few things that the community's typings leave out.
import type { Api } from "./api.ts";
import type { Receipt } from "./chores/sheet.ts";
import type { Card, Changed, Chapter, Ended } from "./protocol.d.ts";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }

  interface FlagConfig {
    Actor: { voidhelm: { version: number; receipts: Receipt[]; scratch?: string } };
    ChatMessage: { voidhelm: { version: number; revision: number; card: Card; scratch?: string } };
    RollTable: { voidhelm: { scratch?: string } };
    Scene: { voidhelm: { scratch?: string } };
    JournalEntry: {
      voidhelm: { version: number; revision: number; voyage?: string; name?: string; scratch?: string };
    };
    Folder: { voidhelm: { version: number; subject: string; name: string; scratch?: string } };
  }

  interface SettingConfig {
    "voidhelm.pairings": Record<string, { address: string; token: string }>;
    "voidhelm.shipTypes": { types?: string[]; fields?: Record<string, string[]> };
    "voidhelm.unfinished": Record<string, [string, string | boolean][]>;
    "voidhelm.charted": boolean;
    "voidhelm.clockMoves": string[];
  }

  interface ModuleConfig {
    voidhelm: { api: Api };
  }

  interface RequiredModules {
    voidhelm: true;
  }

  namespace Hooks {
    interface HookConfig {
      getActorContextOptions: (directory: unknown, entries: object[]) => void;
      "voidhelm.encounter": (event: Chapter, about: { voyage: string; ship: string }) => void;
      "voidhelm.loss": (event: Changed, about: { voyage: string; ship: string }) => void;
      "voidhelm.recovery": (event: Changed, about: { voyage: string; ship: string }) => void;
      "voidhelm.ending": (event: Ended, about: { voyage: string; ship: string }) => void;
      "voidhelm.arrival": (event: Ended, about: { voyage: string; ship: string }) => void;
    }
  }
}

declare global {
  interface ReadyGame {
    dice3d?: { showForRoll(roll: Roll.Any, user: User, synchronize: boolean): Promise<boolean> };
  }
}
