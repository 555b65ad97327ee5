// Certificates made for the occasion.
import { join } from 'node:path';
import { run, temporaryFolder } from './processes.js';

async function makeCertificate(name, ...flags) {
  const folder = temporaryFolder();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', key];
  await run('openssl', ['req', '-x509', '-days', '30', ...newKey, '-subj', `/CN=${name}`, ...flags, '-out', cert]);
  return { cert, key };
}

/** The files {ca, cert, key} of a new authority and its certificate for a name such as IP:127.0.0.1 or DNS:localhost. */
export async function certificateFor(name) {
  const authority = await makeCertificate('qiguan test authority');
  const extensions = ['-addext', `subjectAltName=${name}`, '-addext', 'basicConstraints=CA:FALSE'];
  const signed = await makeCertificate('qiguan test', '-CA', authority.cert, '-CAkey', authority.key, ...extensions);
  return { ca: authority.cert, ...signed };
}
