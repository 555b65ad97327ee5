// A stand-in for QQ Connect on loopback. Like QQ, it answers in three formats and sends errors with status 200.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

export const QQ_APP = { id: '101234567', key: 'qq-app-s3cret' };

const hex = () => randomBytes(16).toString('hex').toUpperCase();
const jsonp = (fields) => `callback( ${JSON.stringify(fields)} );\n`;

export const qqError = (error, description) => jsonp({ error, error_description: description });

export function qqPerson(nickname) {
  return { openid: hex(), nickname, picture: `thirdqq.qlogo.cn/g?b=oidb&k=${hex()}&s=100` };
}

class QqStandIn {
  /** Every access token that it handed out. */
  tokens = new Map();
  #grants = new Map();

  /**
   * Plays the person who opens a login URL and agrees; gives the URL to which QQ sends their browser.
   * `person.replies` may hold, by path, a body or a status to send in place of the right reply.
   */
  authorize(loginUrl, person) {
    const query = new URL(loginUrl).searchParams;
    const code = hex();
    this.#grants.set(code, { person, redirectUri: query.get('redirect_uri') });
    const back = new URL(query.get('redirect_uri'));
    back.searchParams.set('code', code);
    back.searchParams.set('state', query.get('state'));
    return back;
  }

  /** Starts a client's login as that person, and resolves to the fields for `auth.qq_finish`. */
  async visit(client, person) {
    const { url } = await client.call('auth.qq_start');
    return Object.fromEntries(this.authorize(url, person).searchParams);
  }

  answer(path, query) {
    const person = this.#grants.get(query.code)?.person ?? this.tokens.get(query.access_token);
    if (person?.replies?.[path]) return person.replies[path];
    if (path === '/oauth2.0/token') return this.#redeem(query);
    if (!person) return qqError(100016, 'access token check failed');
    if (path === '/oauth2.0/me') return jsonp({ client_id: QQ_APP.id, openid: person.openid });
    if (path !== '/user/get_user_info') return 404;
    if (query.openid !== person.openid || query.oauth_consumer_key !== QQ_APP.id) {
      return JSON.stringify({ ret: -1, msg: "client request's parameters are invalid" });
    }
    const profile = { ret: 0, msg: '', nickname: person.nickname, figureurl_qq_2: `http://${person.picture}` };
    return JSON.stringify(profile, null, 4).replaceAll('/', '\\/');
  }

  #redeem(query) {
    const grant = this.#grants.get(query.code);
    if (query.grant_type !== 'authorization_code') return qqError(100004, 'param grant_type is wrong or lost');
    if (query.client_id !== QQ_APP.id) return qqError(100008, 'client id is not exist');
    if (query.client_secret !== QQ_APP.key) return qqError(100009, 'client secret is illegal');
    if (!grant) return qqError(100019, 'code to access token error');
    if (query.redirect_uri !== grant.redirectUri) return qqError(100010, 'redirect uri is illegal');
    if (grant.used) return qqError(100020, 'code is reused error');
    grant.used = true;
    const token = hex();
    this.tokens.set(token, grant.person);
    return `access_token=${token}&expires_in=7776000&refresh_token=${hex()}`;
  }
}

/** `settings` of the result point qiguan at it. It doesn't keep the test process alive. */
export async function startQq() {
  const qq = new QqStandIn();
  const listener = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, qq.url);
    const answer = qq.answer(pathname, Object.fromEntries(searchParams));
    if (typeof answer === 'number') response.writeHead(answer).end();
    else response.writeHead(200, { 'Content-Type': 'text/html' }).end(answer);
  });
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening');
  qq.url = `http://127.0.0.1:${listener.address().port}`;
  qq.settings = {
    'qq.app_id': QQ_APP.id,
    'qq.app_key': QQ_APP.key,
    'qq.base_url': qq.url,
    'server.public_url': 'https://hall.example',
  };
  return qq;
}
