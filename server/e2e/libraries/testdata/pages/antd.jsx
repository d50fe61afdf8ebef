import { DatePicker } from 'antd';
import dayjs from 'dayjs';
import { useState } from 'react';
import { show } from './shared.jsx';

window.searched = [];

function Trips() {
  const [start, setStart] = useState(dayjs('2031-01-10 09:00'));
  const [found, setFound] = useState(false);
  const search = () => {
    window.searched.push(start.format('YYYY-MM-DD HH:mm'));
    setFound(true);
  };
  return (
    <>
      <button type="button" onClick={search}>
        Search
      </button>
      {found && <p>Trips found</p>}
      <DatePicker aria-label="Start" showTime format="YYYY-MM-DD HH:mm" value={start} onChange={setStart} />
    </>
  );
}

show(Trips);
