export { errorTemplate, READ_LIMIT_CHARS } from "./error-template.ts";
export { storedError, withoutMiddle } from "./error-text.ts";
export { decodeEntities } from "./markup.ts";
export { valuesIn } from "./values.ts";
