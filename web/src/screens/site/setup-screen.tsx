// Where the link leads that a new site prints at its terminal.
import { Form } from '../../components/form';
import { Card, Page } from '../../components/page';
import { refreshAccount } from '../../services/account';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { address, redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { defineTexts } from '../../texts/texts';
import { EntryLinks } from '../account/entry-links';

const words = defineTexts(
  {
    title: 'Set up this site',
    needsAccount: 'This site has no admin yet. Register or log in, and that account becomes the first.',
    claim: (name: string) => `Make ${name} the admin`,
    errors: { wrong_code: 'This link has been used, or is from an earlier start of the server.' },
  },
  {
    title: '设置本站',
    needsAccount: '本站还没有管理员。请先注册或登录，该账号将成为首位管理员。',
    claim: (name: string) => `将 ${name} 设为管理员`,
    errors: { wrong_code: '此链接已用过，或是服务器上次启动时的链接。' },
  },
);

export function SetupScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const w = words();
  const claim = async () => {
    await client.request('site.claim', { code: query.get('code') ?? '' });
    await refreshAccount();
    redirect(paths.admin);
  };
  return (
    <Page title={w.title} width="form">
      <Card>
        {user && !user.guest ? (
          <Form action={w.claim(user.name)} submit={claim} errors={w.errors} />
        ) : (
          <>
            <p>{w.needsAccount}</p>
            <EntryLinks next={address.value} />
          </>
        )}
      </Card>
    </Page>
  );
}
