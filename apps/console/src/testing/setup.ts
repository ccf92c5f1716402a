import "@testing-library/jest-dom/vitest";
import { configure } from "@testing-library/react";

configure({
  asyncUtilTimeout: 15_000,
  // A query that is retried would print the whole page at each miss.
  getElementError: (message) => new Error(message ?? undefined),
});

// React records a stack for each element that it makes, and Vitest asks for a hundred frames.
Error.stackTraceLimit = 10;

// As in index.html. The console finds the API and its own routes below it.
document.head.innerHTML = '<base href="/">';

// jsdom lays nothing out, and a chart complains if it has no size.
Object.defineProperties(HTMLDivElement.prototype, {
  clientWidth: { value: 800 },
  clientHeight: { value: 200 },
});
Element.prototype.scrollIntoView = () => undefined;
window.scrollTo = () => undefined;
window.ResizeObserver = class {
  observe(): void {}
  unobserve(): void {}
  disconnect(): void {}
};
