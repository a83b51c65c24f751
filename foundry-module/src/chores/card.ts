// Posts a card, or updates it. Foundry overwrites a message that is created under an id already in use, so this
// first checks whether it exists.
import { storedCard } from "../chat/card.ts";
import { FLAGS_VERSION } from "../flags.ts";
import type { Card, PostCard } from "../protocol.d.ts";
import { doneUnlessVetoed, type Outcome } from "./outcome.ts";
import { syncState } from "./sync-state.ts";

/** After a restored backup, chat still holds the cards of what the server has forgotten. */
async function deleteCardsAfter(
  { voyage, number }: Card,
  revision: number,
  signal?: AbortSignal,
): Promise<void> {
  const forgotten = game.messages.filter((message) => {
    const card = message.author?.isGM ? message.getFlag("voidhelm", "card") : undefined;
    return (
      card?.voyage === voyage && card.number > number && message.getFlag("voidhelm", "revision") < revision
    );
  });
  for (const message of forgotten) {
    signal?.throwIfAborted();
    await message.delete();
  }
}

export async function postCard(
  id: string,
  revision: number,
  { card, create, next }: PostCard,
  signal?: AbortSignal,
): Promise<Outcome> {
  if (game.messages.has(next) && !syncState.missedUpdates) await deleteCardsAfter(card, revision, signal);
  const content = await storedCard(card);
  signal?.throwIfAborted();
  const flags = { voidhelm: { version: FLAGS_VERSION, revision, card } };
  const posted = game.messages.get(id);
  // A player can work out a card's id and post under it first. Creating replaces their message.
  if (posted?.author?.isGM) {
    const current = (posted.getFlag("voidhelm", "revision") ?? 0) >= revision;
    return doneUnlessVetoed(current || (await posted.update({ content, flags })));
  }
  // A tab that has missed updates cannot tell a deleted card from one that it never heard of.
  if (!create) syncState.requireUpToDate();
  const data = { _id: id, content, flags, speaker: { alias: card.ship } };
  return doneUnlessVetoed(!create || (await ChatMessage.create(data, { keepId: true })));
}
