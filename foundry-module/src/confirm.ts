/** Ask before something that cannot be taken back. The button that Enter presses is No. */
export function confirm(title: string, question: string): Promise<boolean | null> {
  return foundry.applications.api.DialogV2.confirm({
    window: { title },
    content: `<p>${foundry.utils.escapeHTML(question)}</p>`,
    modal: true,
  });
}
