import { type ReactNode, useState } from "react";
import styles from "./reference.module.css";
import { type Body, linkTo, type Route } from "./reference.ts";
import { descriptionOf, limitsInWords, type Schema, shapesOf, typeInWords } from "./schema.ts";

/** The document marks code with backticks. */
function Prose({ text }: { text: string | undefined }): ReactNode {
  if (!text) return null;
  const parts = [...text.matchAll(/`([^`]*)`|[^`]+/g)];
  return <p>{parts.map((part) => (part[1] ? <code key={part.index}>{part[1]}</code> : part[0]))}</p>;
}

interface FieldsProps {
  schema: Schema;
  isInput: boolean;
}

function FieldList({ schema, isInput }: FieldsProps): ReactNode {
  return (
    <ul className={styles.fields}>
      {Object.entries(schema.properties ?? {}).map(([name, field]) => {
        const isRequired = schema.required?.includes(name) ?? false;
        const limits = isInput && limitsInWords(field);
        return (
          <li key={name}>
            <p>
              <code className={styles.name}>{name}</code> <code className="muted">{typeInWords(field)}</code>{" "}
              {isInput && isRequired && <span className={styles.required}>required</span>}
              {!isInput && !isRequired && <span className="muted">may be absent</span>}
            </p>
            <Prose text={descriptionOf(field)} />
            {limits && <p className="muted">{limits}</p>}
            {shapesOf(field).length > 0 && (
              <details className={styles.nested}>
                <summary>Fields of {name}</summary>
                <Fields schema={field} isInput={isInput} />
              </details>
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Fields({ schema, isInput }: FieldsProps): ReactNode {
  const shapes = shapesOf(schema);
  if (shapes.length === 1 && shapes[0]) return <FieldList schema={shapes[0].shape} isInput={isInput} />;
  return shapes.map(({ label, shape }) => (
    <details key={label} className={styles.nested}>
      <summary>With {label}</summary>
      <FieldList schema={shape} isInput={isInput} />
    </details>
  ));
}

const PREFIX = /^\/api\/v1(\/workspaces\/\{workspace\}(?=\/))?/;

export function Content({ body, isInput }: { body: Body; isInput: boolean }): ReactNode {
  const [first] = Object.values(body.content ?? {});
  if (!first) return <p className="muted">No body.</p>;
  return (
    <>
      <code className="muted">{Object.keys(body.content ?? {}).join(" or ")}</code>
      <Fields schema={first.schema} isInput={isInput} />
    </>
  );
}

function Parameters({ route, place, title }: { route: Route; place: string; title: string }): ReactNode {
  const there = route.parameters.filter((one) => one.in === place);
  if (there.length === 0) return null;
  const properties = Object.fromEntries(there.map(({ name, schema }) => [name, schema]));
  const required = there.filter((one) => one.required).map(({ name }) => name);
  return (
    <div>
      <h3>{title}</h3>
      <Fields schema={{ properties, required }} isInput />
    </div>
  );
}

function Detail({ route }: { route: Route }): ReactNode {
  const { method, path, operationId, description, requestBody } = route;
  // Where a route has two statuses, they have the same body.
  const answers = Object.entries(route.responses).filter(([status]) => status !== "default");
  return (
    <div className={styles.detail}>
      <div className={styles.wide}>
        <a href={linkTo(operationId)}>
          <code>
            {method} {path}
          </code>
        </a>
        <Prose text={description} />
      </div>
      {(requestBody || route.parameters.some((one) => one.in !== "path")) && (
        <div className={styles.request}>
          <Parameters route={route} place="query" title="Query" />
          <Parameters route={route} place="header" title="Headers" />
          {requestBody && (
            <div>
              <h3>{requestBody.required ? "Body" : "Body, optional"}</h3>
              <Prose text={requestBody.description} />
              <Content body={requestBody} isInput />
            </div>
          )}
        </div>
      )}
      <div>
        <h3>Answer: {answers.map(([status, answer]) => `${status} ${answer.description}`).join(" or ")}</h3>
        <Content body={answers[0]?.[1] ?? {}} isInput={false} />
      </div>
    </div>
  );
}

/** Its fields are made only once it is opened, as all routes together have thousands. */
export function RouteEntry({ route }: { route: Route }): ReactNode {
  const { method, path, summary, operationId } = route;
  const [isOpen, setOpen] = useState(location.hash === `#${operationId}`);
  return (
    <details
      id={operationId}
      className={styles.route}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <code className={styles.method} data-method={method}>
          {method}
        </code>{" "}
        <code className={styles.name}>{path.replace(PREFIX, (_, workspace) => (workspace ? "…" : ""))}</code>{" "}
        <span className="muted">{summary.replaceAll("`", "")}</span>
      </summary>
      {isOpen && <Detail route={route} />}
    </details>
  );
}
