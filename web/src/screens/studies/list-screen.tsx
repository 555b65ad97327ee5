import { useState } from 'preact/hooks';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { paths } from '../../services/routes';
import { attemptInStudy, openStudy } from '../../study/study-tool';
import { dateText, errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { NewGameDialog } from '../board/new-game';
import { studyTitle, words } from './texts';

export function ListScreen() {
  const { value, error } = useFetched(() => client.request('study.list', {}));
  const [choosing, setChoosing] = useState(false);
  const [t, w] = [texts(), words()];
  const create = (
    <button class="primary" onClick={() => setChoosing(true)}>
      {w.newStudy}
    </button>
  );
  return (
    <Page title={t.studies} width="narrow" actions={create}>
      <p class="hint">{w.about}</p>
      <Card>
        {value?.studies.length ? (
          <ul class="list">
            {value.studies.map((study) => (
              <li key={study.id}>
                <Link to={paths.study(study.id)}>
                  <span class="summary">
                    <strong>{studyTitle(study)}</strong>
                    <span class="hint">
                      {[t.games[study.game], t.plies(study.moves), dateText(study.changed_at)].join(' · ')}
                    </span>
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        ) : (
          <p class="empty">{value ? w.noStudies : error === undefined ? t.loading : errorText(error)}</p>
        )}
      </Card>
      {choosing && (
        <NewGameDialog
          title={w.newStudy}
          game="xiangqi"
          rule="wxf-refuse"
          onStart={(source) => attemptInStudy(openStudy({ source }))}
          onClose={() => setChoosing(false)}
        />
      )}
    </Page>
  );
}
