// A client of the HTTP API that holds all its traffic to the server's own OpenAPI document.
import assert from 'node:assert/strict';
import Ajv from 'ajv/dist/2020.js';
import { PATIENCE_MS } from './processes.js';

/** `node` is a server, or one of its nodes. */
export async function httpApi(node) {
  const document = JSON.parse((await node.get('/api/openapi.json')).body);
  const ajv = new Ajv({ meta: false, validateSchema: false, strict: false, inlineRefs: false });
  ajv.addSchema(document, 'openapi');

  function check({ content }, value) {
    const { $ref } = content['application/json'].schema;
    const validate = ajv.compile({ $ref: `openapi${$ref}`, unevaluatedProperties: false });
    assert.ok(validate(value), `${JSON.stringify(value)} is no ${$ref}: ${JSON.stringify(validate.errors)}`);
  }

  async function send(method, type, fields = {}, token = undefined) {
    const [path, posts] = [`/api/v1/${type}`, method === 'post'];
    const response = await fetch(node.url + path + (posts ? '' : `?${new URLSearchParams(fields)}`), {
      method,
      body: posts ? JSON.stringify(fields) : undefined,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const body = await response.json();
    assert.equal(response.headers.get('Access-Control-Allow-Origin'), '*');
    assert.equal(body.ok, response.ok);
    const operation = document.paths[path]?.[method];
    if (!body.ok) {
      check(document.paths['/api/v1/ping'].post.responses.default, body);
      return { status: response.status, ...body.error };
    }
    assert.ok(operation, `${method} ${path} is not described`);
    if (posts) check(operation.requestBody, fields);
    else
      for (const name of Object.keys(fields))
        assert.ok(
          operation.parameters.some((each) => each.name === name),
          name,
        );
    check(operation.responses[200], body);
    return { status: response.status, ...body };
  }

  return { document, get: (...args) => send('get', ...args), post: (...args) => send('post', ...args) };
}
