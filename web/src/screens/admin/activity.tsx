// The kept chat and logins. Nothing is fetched until the admin searches, since each search enters the audit log.
import { useState } from 'preact/hooks';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import type { Fields, Reply } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { dateText } from '../../texts/phrases';
import { defineTexts, texts } from '../../texts/texts';
import { VERBATIM } from '../account/fields';
import * as css from './admin.module.css';

const words = defineTexts(
  {
    title: 'Chat and logins',
    name: 'User’s name or id',
    address: 'IP address',
    text: 'Words said',
    search: 'Search the records',
    audited: 'Each search enters the log.',
    login: 'Logged in',
    none: 'Nothing was found.',
    off: 'This site keeps no chat or logins. Its operator can set site.keep_days.',
  },
  {
    title: '聊天与登录记录',
    name: '用户名或用户 ID',
    address: 'IP 地址',
    text: '发言内容',
    search: '查询记录',
    audited: '每次查询都会记入日志。',
    login: '登录',
    none: '没有找到记录。',
    off: '本站未保存聊天与登录记录。运营者可设置 site.keep_days。',
  },
);

type Search = Fields<'admin.activity'>;

/** What is nobody's name is taken for an id, as a guest or a deleted user has only that. */
async function userIdOf(typed: string): Promise<string | undefined> {
  if (typed === '') return undefined;
  const { users } = await client.request('admin.find_users', { name: typed });
  return users.find(({ name, account }) => name === typed || account === typed.toLowerCase())?.id ?? typed;
}

export function KeptActivity() {
  const [typed, setTyped] = useState({ name: '', address: '', text: '' });
  const [found, setFound] = useState<(Reply<'admin.activity'> & { search: Search }) | null>(null);
  const w = words();
  const load = async (search: Search, earlier = found?.entries ?? []) => {
    const page = await client.request('admin.activity', search);
    setFound({ ...page, search, entries: [...earlier, ...page.entries] });
  };
  const submit = async () =>
    load({ user_id: await userIdOf(typed.name.trim()), address: typed.address.trim(), text: typed.text.trim() }, []);
  const cursor = found?.cursor;
  return (
    <Card title={w.title}>
      <Form action={w.search} submit={submit}>
        {(['name', 'address', 'text'] as const).map((key) => (
          <Field
            key={key}
            {...VERBATIM}
            label={w[key]}
            value={typed[key]}
            onValue={(value) => setTyped({ ...typed, [key]: value })}
          />
        ))}
        <p class="hint">{w.audited}</p>
      </Form>
      {found?.entries.length === 0 && !cursor && <p class="empty">{found.keep_days === 0 ? w.off : w.none}</p>}
      <ul class={css.list}>
        {found?.entries.map(({ id, kind, user_id: userId, name, address, text, at }) => (
          <li key={id} class={css.text}>
            <p>
              <Link to={paths.user(userId)}>
                <strong>
                  <bdi>{name}</bdi>
                </strong>
              </Link>{' '}
              {kind === 'login' ? w.login : <q>{text}</q>}
            </p>
            <p class="hint">
              {address} · {dateText(at)}
            </p>
          </li>
        ))}
      </ul>
      {found && cursor && <button onClick={() => attempt(load({ ...found.search, cursor }))}>{texts().more}</button>}
    </Card>
  );
}
