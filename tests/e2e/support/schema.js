// Holds messages to api/. That allows unknown fields; the tests' copy does not, so that none goes undescribed.
import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv/dist/2020.js';

const FOLDER = new URL('../../../api/', import.meta.url);
// Fields that tests send and the server does not read.
const IGNORED_FIELDS = {
  'battle.move': ['field_of_a_later_version'],
  'email.confirm': ['email'],
  ping: ['more'],
  'user.block': ['duration_ms'],
  'user.get': ['room_id'],
};

/** The published schemas by file name, read anew. */
export function readSchemas() {
  const read = (name) => JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8'));
  return Object.fromEntries(readdirSync(FOLDER).map((name) => [name, read(name)]));
}

/** Closes objects where they are used, not where they are defined, as some definitions extend others. */
function tighten(schema) {
  // Words that later versions may add to, such as a refusal's detail, are published as examples.
  if (schema.examples) schema.enum = schema.examples;
  for (const part of [...Object.values(schema.properties ?? {}), schema.items].filter(Boolean)) {
    if (part.$ref || part.anyOf || part.properties) part.unevaluatedProperties = false;
    tighten(part);
  }
}

// A test process meets few of the messages, so each is compiled when it first comes, and as cheaply as can be.
const ajv = new Ajv({
  meta: false,
  validateSchema: false,
  strict: false,
  inlineRefs: false,
  code: { optimize: false },
});
const schemas = readSchemas();
for (const [name, schema] of Object.entries(schemas)) {
  Object.values(schema.$defs).forEach(tighten);
  ajv.addSchema(schema, name);
}

/** From a name such as `ping.reply` to its place, for all that the index lists. */
export const MESSAGES = new Map(
  [schemas['index.json'], ...Object.values(schemas['index.json'].$defs)]
    .flatMap((union) => union.oneOf ?? union.anyOf)
    .filter(({ $ref }) => !$ref.startsWith('#'))
    .map(({ $ref }) => [$ref.split('/').at(-1), $ref]),
);

const validators = new Map();

function check(name, message) {
  if (!MESSAGES.has(name)) throw new Error(`api/index.json does not list ${name}`);
  if (!validators.has(name)) {
    validators.set(name, ajv.compile({ $ref: MESSAGES.get(name), unevaluatedProperties: false }));
  }
  const validate = validators.get(name);
  if (validate(message)) return;
  const faults = validate.errors.map(({ instancePath, message, params: { unevaluatedProperty } }) =>
    unevaluatedProperty ? `${instancePath}/${unevaluatedProperty} is not described` : `${instancePath} ${message}`,
  );
  throw new Error(`${name} breaks api/: ${faults.join('; ')}. It was ${JSON.stringify(message).slice(0, 1000)}`);
}

export function checkEvent(event) {
  check(`${event.type}.event`, event);
}

/** Also checks the request if it was granted. One that was refused may be as wrong as its test likes. */
export function checkReply(reply, requestText) {
  if (!reply.ok) return check('refusal', reply);
  // The server takes null for absent.
  const request = JSON.parse(requestText, (_, value) => value ?? undefined);
  for (const field of IGNORED_FIELDS[request.type] ?? []) delete request[field];
  check(`${request.type}.request`, request);
  check(`${request.type}.reply`, reply);
}
