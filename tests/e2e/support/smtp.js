// A real SMTP server on loopback, with a certificate made for the occasion.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { run, temporaryFolder, until } from './processes.js';

export const SMTP_LOGIN = { user: 'hall@example.com', password: 'smtp-s3cret' };

async function makeCertificate(address) {
  const folder = temporaryFolder();
  const [keyFile, caFile] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', keyFile];
  const subject = ['-subj', '/CN=qiguan test', '-addext', `subjectAltName=IP:${address}`];
  await run('openssl', ['req', '-x509', '-days', '30', ...key, ...subject, '-out', caFile]);
  return { caFile, key: readFileSync(keyFile), cert: readFileSync(caFile) };
}

/** From quoted-printable. */
function decoded(raw) {
  const body = raw.slice(raw.indexOf('\r\n\r\n') + 4);
  return decodeURIComponent(body.replaceAll('=\r\n', '').replaceAll('%', '%25').replaceAll('=', '%'));
}

class Mailbox {
  /** Each {to, from, raw, text, secure, user}, in order of arrival. */
  mails = [];
  /** How many logins were tried. */
  logins = 0;
  #taken = new Set();

  to(address) {
    return this.mails.filter((mail) => mail.to.toLowerCase() === address.toLowerCase());
  }

  /** Takes the next mail to an address, be it past or to come. */
  async next(address) {
    const mail = await until(`a mail to ${address}`, () => this.to(address).find((each) => !this.#taken.has(each)));
    this.#taken.add(mail);
    return mail;
  }

  /** The code in the next mail, which must hold no other number like it. */
  async code(address) {
    const { raw } = await this.next(address);
    const codes = new Set(raw.match(/\b\d{6}\b/g));
    assert.equal(codes.size, 1, raw);
    return [...codes][0];
  }
}

/**
 * It offers STARTTLS, or with `secure` speaks only TLS, wants SMTP_LOGIN, and knows no nobody@. `certifies` is the
 * address in its certificate. `settings` of the result point qiguan at it. It doesn't keep
 * the test process alive.
 */
export async function startSmtp({ secure = false, certifies = '127.0.0.1', needsLogin = true } = {}) {
  const { caFile, key, cert } = await makeCertificate(certifies);
  const mailbox = new Mailbox();
  const smtp = new SMTPServer({
    secure,
    key,
    cert,
    disableReverseLookup: true,
    authOptional: !needsLogin,
    onRcptTo({ address }, _, done) {
      done(address.startsWith('nobody@') ? new Error('User unknown') : null);
    },
    onAuth({ username, password }, _, done) {
      mailbox.logins++;
      const right = username === SMTP_LOGIN.user && password === SMTP_LOGIN.password;
      done(right ? null : new Error('Wrong login'), { user: username });
    },
    onData(stream, session, done) {
      const { mailFrom, rcptTo } = session.envelope;
      text(stream).then((raw) => {
        const mail = { from: mailFrom.address, raw, text: decoded(raw), secure: session.secure, user: session.user };
        mailbox.mails.push(...rcptTo.map(({ address }) => ({ ...mail, to: address })));
        done();
      }, done);
    },
  });
  smtp.on('error', () => {}); // A client that distrusts the certificate hangs up.
  const listener = smtp.listen(0, '127.0.0.1').unref();
  await once(listener, 'listening');
  mailbox.settings = {
    'mail.smtp_url': `${secure ? 'smtps' : 'smtp'}://127.0.0.1:${listener.address().port}`,
    'mail.user': SMTP_LOGIN.user,
    'mail.password': SMTP_LOGIN.password,
    'mail.ca_file': caFile,
  };
  return mailbox;
}
