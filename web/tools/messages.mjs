// Makes api/index.json and the client's message types from the topics' files in api/. "npm run generate" writes them.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compile } from 'json-schema-to-typescript';

export const ROOT = new URL('../../', import.meta.url);
const INDEX = 'api/index.json';
const TYPES = 'web/src/protocol/messages.ts';

/** A type is named as its definition, but for these: apps know them by another name, or a browser's global has it. */
const TYPE_NAMES = {
  chat_line: 'ChatMessage',
  error: 'ErrorFields',
  file: 'RecordFile',
  game: 'GameName',
  listed_battle: 'BattlePreview',
  listed_replay: 'ListedBattle',
  name: 'UserName',
  node: 'RecordNode',
  record: 'LibraryRecord',
  refusal: 'RefusalReply',
  seat: 'SeatIndex',
  sitter: 'Seat',
  standing: 'Stats',
  text: 'ChatText',
};

const typeName = (name) => TYPE_NAMES[name] ?? name.replace(/(?:^|[._])(.)/g, (_, letter) => letter.toUpperCase());
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, one]) => [key, change(one)]));

/** All definitions by name, each with its file. */
function readDefinitions(folder) {
  const [definitions, sources] = [new Map(), new Map()];
  for (const file of readdirSync(folder).sort()) {
    if (file === 'index.json' || !file.endsWith('.json')) continue;
    for (const [name, schema] of Object.entries(readTopic(new URL(file, folder)))) {
      const [type, source] = [typeName(name), `${name} in ${file}`];
      if (sources.has(type)) throw new Error(`${sources.get(type)} and ${source} would both be the type ${type}`);
      sources.set(type, source);
      definitions.set(name, { file, schema });
    }
  }
  const unanswered = typesOf('request', definitions).find((type) => !definitions.has(`${type}.reply`));
  if (unanswered) throw new Error(`${unanswered}.request has no ${unanswered}.reply`);
  return definitions;
}

function readTopic(url) {
  try {
    return JSON.parse(readFileSync(url, 'utf8')).$defs;
  } catch (error) {
    throw new Error(`${fileURLToPath(url)}: ${error.message}`, { cause: error });
  }
}

/** The types of the messages of one kind: `ping` for `ping.request`. */
function typesOf(kind, definitions) {
  const names = [...definitions.keys()].filter((name) => name.endsWith(`.${kind}`));
  return names.map((name) => name.slice(0, -kind.length - 1));
}

function indexText(definitions) {
  const refs = (kind) =>
    typesOf(kind, definitions).map((type) => ({
      $ref: `${definitions.get(`${type}.${kind}`).file}#/$defs/${type}.${kind}`,
    }));
  const index = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    $comment: 'Generated from the other files by "npm run generate".',
    title: 'Message',
    description:
      "Any message on qiguan's WebSocket, protocol 1. docs/apps/getting-started.md says how to read these files.",
    anyOf: ['#/$defs/request', '#/$defs/reply', 'common.json#/$defs/refusal', '#/$defs/event'].map(($ref) => ({
      $ref,
    })),
    $defs: {
      request: { description: 'What a client sends, told apart by `type`.', oneOf: refs('request') },
      reply: {
        description: 'TYPE.reply answers the TYPE.request with the same `id`, unless a refusal does.',
        anyOf: refs('reply'),
      },
      event: {
        description: 'What the server sends unasked, told apart by `type`. Ignore any other, but count its `seq`.',
        oneOf: refs('event'),
      },
    },
  };
  return `${JSON.stringify(index, null, 2).replace(/\{\s+("\$ref": ".*")\s+\}/g, '{ $1 }')}\n`;
}

/** A reference is to a definition, or to one of its fields. */
function typeAt(ref, definitions) {
  const [, name, field] = /#\/\$defs\/([^/]+)(?:\/properties\/([^/]+))?$/.exec(ref) ?? [];
  if (!definitions.has(name)) throw new Error(`${ref} is not defined`);
  return field ? `Required<${typeName(name)}>['${field}']` : typeName(name);
}

/** The schema in the form that gives the plainest type. References become names, so that no type is repeated. */
function simplified({ $ref, ...schema }, definitions) {
  if ($ref) return { tsType: typeAt($ref, definitions), description: schema.description };
  const simplify = (part) => simplified(part, definitions);
  if (schema.type === 'integer' && schema.minimum === 0 && schema.maximum === 1) schema.enum = [0, 1];
  if (schema.type === 'string') delete schema.anyOf;
  // Only a list of fixed length is a tuple.
  if (schema.minItems !== schema.maxItems) Object.assign(schema, { minItems: undefined, maxItems: undefined });
  for (const key of ['items', 'additionalProperties']) if (schema[key]) schema[key] = simplify(schema[key]);
  for (const key of ['allOf', 'anyOf', 'oneOf']) if (schema[key]) schema[key] = schema[key].map(simplify);
  return schema.properties ? intersection({ ...schema, properties: mapValues(schema.properties, simplify) }) : schema;
}

/** The compiler reads `properties` or `allOf`, not both, and no alternatives that only say what is `required`. */
function intersection({ description, properties, required = [], allOf = [], oneOf, anyOf = oneOf }) {
  const objectOf = (names, needed) => ({
    type: 'object',
    properties: Object.fromEntries(names.map((name) => [name, properties[name]])),
    required: needed,
  });
  const chosen = anyOf?.flatMap((choice) => choice.required) ?? [];
  const own = Object.keys(properties).filter((name) => !chosen.includes(name));
  const parts = [...allOf];
  if (own.length > 0) parts.push(objectOf(own, required));
  if (anyOf) parts.push({ anyOf: anyOf.map((choice) => objectOf(choice.required, choice.required)) });
  if (parts.length === 0) return { description, tsType: 'Record<string, never>' };
  return { ...(parts.length === 1 ? parts[0] : { allOf: parts }), description };
}

/** A request without `id` and `type`, which the connection adds. */
function fieldsOf(request) {
  const allOf = request.allOf?.filter(({ $ref }) => !$ref.endsWith('/request_head'));
  const properties = Object.fromEntries(Object.entries(request.properties).filter(([name]) => name !== 'type'));
  return { ...request, allOf, properties };
}

function tableOf(description, types, rowOf) {
  const properties = Object.fromEntries(types.map((type) => [type, { tsType: rowOf(type) }]));
  return { description, type: 'object', properties, required: types };
}

async function declaration(name, schema) {
  const text = await compile(JSON.parse(JSON.stringify(schema)), name, {
    bannerComment: '',
    additionalProperties: false,
    style: { singleQuote: true, bracketSpacing: true, printWidth: 120 },
  });
  return text.replace(/ +\*\n( +\* @m..Items \d+\n)+/g, '').replace(/\/\*\*\n +\* (.*)\n +\*\//g, '/** $1 */');
}

async function typesText(definitions) {
  const shapes = [...definitions].map(([name, { schema }]) => [
    typeName(name),
    simplified(name.endsWith('.request') ? fieldsOf(schema) : schema, definitions),
  ]);
  const exchange = (type) => `[${typeName(`${type}.request`)}, ${typeName(`${type}.reply`)}]`;
  const event = (type) => typeName(`${type}.event`);
  shapes.push(
    [
      'Requests',
      tableOf('For each type of request, its fields and its reply.', typesOf('request', definitions), exchange),
    ],
    ['Events', tableOf('Each type of event.', typesOf('event', definitions), event)],
  );
  const declarations = await Promise.all(shapes.map(([name, schema]) => declaration(name, schema)));
  return ['// Generated from api/ by "npm run generate". Edit those files, not this one.\n', ...declarations].join(
    '\n',
  );
}

/** From each generated file's path in the repository to its text. */
export async function generate(folder = new URL('api/', ROOT)) {
  const definitions = readDefinitions(folder);
  return { [INDEX]: indexText(definitions), [TYPES]: await typesText(definitions) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    for (const [path, text] of Object.entries(await generate())) writeFileSync(new URL(path, ROOT), text);
  } catch (error) {
    console.error(`cannot generate from api/: ${error.message}`);
    process.exitCode = 1;
  }
}
