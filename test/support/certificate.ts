import path from 'node:path';
import { generate } from 'selfsigned';
import { tempFolder } from './folders.ts';

/** `tls` is for a server on 127.0.0.1, and `env` makes Relnotes trust it. */
export async function loopbackCertificate() {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'Relnotes test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  return { tls: { cert, key }, env: { SSL_CERT_FILE: path.join(tempFolder({ 'ca.pem': cert }), 'ca.pem') } };
}
