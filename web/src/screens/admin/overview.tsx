import { Card } from '../../components/page';
import type { SiteHour } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { dateText } from '../../texts/phrases';
import { defineTexts } from '../../texts/texts';
import * as css from './overview.module.css';

const [HOUR_MS, DAYS_SHOWN, HOURS_SHOWN] = [3_600_000, 30, 48];

const words = defineTexts(
  {
    online: 'Online',
    battles: 'Battles today',
    disk: 'Database',
    hours: 'last 48 hours',
    days: 'last 30 days',
    free: (size: string) => `${size} free on the disk.`,
    backedUp: (when: string) => `Last backup: ${when}.`,
    notYet: 'No backup has been made yet.',
    noSchedule: 'No backups are scheduled.',
    failed: 'The latest backup failed; the server’s log says why.',
  },
  {
    online: '在线',
    battles: '今日对局',
    disk: '数据库',
    hours: '近 48 小时',
    days: '近 30 天',
    free: (size: string) => `磁盘剩余 ${size}。`,
    backedUp: (when: string) => `上次备份：${when}。`,
    notYet: '尚未备份。',
    noSchedule: '未设置定时备份。',
    failed: '最近一次备份失败，原因见服务器日志。',
  },
);

const sizeText = (bytes: number) => (bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

/** The hours of each of the last days, by this browser's calendar, oldest first. */
function byDay(hours: SiteHour[], latest: number): SiteHour[][] {
  return Array.from({ length: DAYS_SHOWN }, (_, index) => {
    const day = new Date(latest);
    day.setDate(day.getDate() - (DAYS_SHOWN - 1 - index));
    return hours.filter((hour) => new Date(hour.starts_at).toDateString() === day.toDateString());
  });
}

function Figure({ label, now, span, values }: { label: string; now: string | number; span: string; values: number[] }) {
  const most = Math.max(1, ...values);
  const bars = values.map((value, x) => `M${x} 1h.8v${-value / most}h-.8z`).join('');
  return (
    <div class={css.figure}>
      <span class="hint">{label}</span>
      <strong>{now}</strong>
      <svg viewBox={`0 0 ${values.length} 1`} preserveAspectRatio="none" role="img" aria-label={`${label}, ${span}`}>
        <path d={bars} />
      </svg>
      <small class="hint">{span}</small>
    </div>
  );
}

export function Overview() {
  const { value } = useFetched(() => client.request('admin.overview', {}));
  const latest = value?.hours[value.hours.length - 1];
  if (!value || !latest) return <section class={css.pending} />;
  const w = words();
  const days = byDay(value.hours, latest.starts_at);
  const battles = days.map((hours) => hours.reduce((sum, hour) => sum + hour.battles, 0));
  const sizes = days.map((hours) => Math.max(0, ...hours.map((hour) => hour.database_bytes)));
  const online = Array.from({ length: HOURS_SHOWN }, (_, index) => {
    const at = latest.starts_at - (HOURS_SHOWN - 1 - index) * HOUR_MS;
    return value.hours.find((hour) => hour.starts_at === at)?.online ?? 0;
  });
  const { free_bytes: free, last_backup_at: backedUpAt } = value;
  const backup = backedUpAt === null ? (value.backs_up ? w.notYet : w.noSchedule) : w.backedUp(dateText(backedUpAt));
  return (
    <Card>
      <div class={css.figures}>
        <Figure label={w.online} now={value.online} span={w.hours} values={online} />
        <Figure label={w.battles} now={battles[DAYS_SHOWN - 1] ?? 0} span={w.days} values={battles} />
        <Figure label={w.disk} now={sizeText(latest.database_bytes)} span={w.days} values={sizes} />
      </div>
      {free !== null && <p class="hint">{`${w.free(sizeText(free))} ${backup}`}</p>}
      {value.last_backup_failed && <p class="alarm">{w.failed}</p>}
    </Card>
  );
}
