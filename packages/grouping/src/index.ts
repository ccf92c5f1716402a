export { decodeEntities } from "./entities.ts";
export { errorTemplate, READ_LIMIT_CHARS } from "./error-template.ts";
export { storedError, withoutMiddle } from "./error-text.ts";
export { valuesIn } from "./values.ts";
