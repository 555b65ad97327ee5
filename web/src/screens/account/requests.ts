export {};

declare module '../../protocol/types' {
  interface Requests {
    'auth.email_code': [{ email: string }, object];
    'auth.forgot': [{ email: string }, object];
    'auth.reset': [{ email: string; code: string; password: string }, object];
    'auth.qq_start': [{ mobile: boolean }, { url: string; state: string }];
    'email.bind': [{ email: string; password?: string }, object];
    'email.confirm': [{ code: string }, object];
    'account.password': [{ old_password: string; password: string }, object];
    'account.delete': [{ password: string }, object];
  }
}
