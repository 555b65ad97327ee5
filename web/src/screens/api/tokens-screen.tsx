import { useState } from 'preact/hooks';
import { CopyField } from '../../components/copy-field';
import { Confirm } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import type { ApiScope, ApiToken } from '../../protocol/types';
import { account, refreshAccount } from '../../services/account';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { attempt } from '../../services/toast';
import { dateText } from '../../texts/phrases';
import { words } from './texts';

function NewToken({ onMade }: { onMade: () => void }) {
  const isAdmin = useStore(account)?.admin ?? false;
  const [name, setName] = useState('');
  const [scopes, setScopes] = useState<ApiScope[]>([]);
  const [secret, setSecret] = useState<string | null>(null);
  const w = words();
  const offered: ApiScope[] = ['play', 'library', 'organise', ...(isAdmin ? (['admin'] as const) : [])];
  const create = async () => {
    setSecret((await client.request('token.create', { name, scopes })).token);
    setName('');
    onMade();
  };
  return (
    <Card>
      <p class="hint">{w.intro}</p>
      <Form action={w.create} submit={create} errors={w.errors}>
        <Field label={w.name} value={name} onValue={setName} maxLength={60} required />
        {offered.map((scope) => (
          <Check
            key={scope}
            checked={scopes.includes(scope)}
            onCheck={(on) => setScopes(on ? [...scopes, scope] : scopes.filter((each) => each !== scope))}
          >
            {w.scopes[scope]}
          </Check>
        ))}
      </Form>
      {secret !== null && (
        <>
          <CopyField label={w.secret} text={secret} />
          <p class="alarm">{w.copyNow}</p>
        </>
      )}
    </Card>
  );
}

function TokenList({ tokens, onRevoked }: { tokens: ApiToken[]; onRevoked: () => void }) {
  const [chosen, choose] = useState<ApiToken | null>(null);
  const w = words();
  return (
    <Card>
      <ul class="list">
        {tokens.map((token) => (
          <li key={token.id}>
            <span class="summary">
              <strong>{token.name}</strong>
              <span class="hint">
                {[...token.scopes.map((scope) => w.scopes[scope]), dateText(token.created_at)].join(' · ')}
              </span>
            </span>
            <button onClick={() => choose(token)}>{w.revoke}</button>
          </li>
        ))}
      </ul>
      {chosen && (
        <Confirm
          title={w.revoke}
          action={w.revoke}
          onClose={() => choose(null)}
          onConfirm={() => attempt(client.request('token.revoke', { token_id: chosen.id }).then(onRevoked))}
        >
          <p>{w.revokeEffect(chosen.name)}</p>
        </Confirm>
      )}
    </Card>
  );
}

function BotCard() {
  const isBot = useStore(account)?.user.declared_bot ?? false;
  const [asking, setAsking] = useState(false);
  const w = words();
  const declare = () => attempt(client.request('account.declare_bot', {}).then(refreshAccount));
  return (
    <Card title={w.botTitle}>
      <p class="hint">{isBot ? w.declared : w.botEffect}</p>
      {!isBot && <button onClick={() => setAsking(true)}>{w.declare}</button>}
      {asking && (
        <Confirm title={w.botTitle} action={w.declare} onClose={() => setAsking(false)} onConfirm={declare}>
          <p>{w.botEffect}</p>
        </Confirm>
      )}
    </Card>
  );
}

export function TokensScreen() {
  const { value, error, reload } = useFetched(() => client.request('token.list', {}));
  if (!value) return <Awaited error={error} />;
  return (
    <Page title={words().title} width="narrow">
      <NewToken onMade={reload} />
      {value.api_tokens.length > 0 && <TokenList tokens={value.api_tokens} onRevoked={reload} />}
      <BotCard />
    </Page>
  );
}
