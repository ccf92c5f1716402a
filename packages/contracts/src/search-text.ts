/** Texts that look alike but for their case are equal in this form. */
function folded(text: string): string {
  // A word's last sigma has its own small letter, which a part of the word would miss.
  return text.toLowerCase().normalize().replaceAll("ς", "σ");
}

export function singleSpaced(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}

/** What a search for the typed text looks for. */
export function soughtText(typed: string): string {
  return singleSpaced(folded(typed)).trim();
}

export function holdsText(text: string, sought: string): boolean {
  return (sought.includes(" ") ? singleSpaced(folded(text)) : folded(text)).includes(sought);
}
