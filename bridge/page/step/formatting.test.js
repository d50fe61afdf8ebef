import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isFormatting } from './formatting.js';

/** Each case is "typed => shown". */
const judged = (want, cases, field) =>
  assert.deepEqual(
    cases.filter((pair) => isFormatting(...pair.split(' => '), field) !== want),
    [],
  );

test('spacing, punctuation and case are formatting', () =>
  judged(true, [
    'ab1 => AB1',
    'de89370400440532013000 => DE89 3704 0044 0532 0130 00',
    '2025550143 => (202) 555-0143',
    '(202) 555-0143 => 2025550143',
    '2025550143 => +1 202 555 0143',
    '030 123456 => +49 30 123456',
    '12345678901 => 123.456.789-01',
    '04122026 => 04/12/2026',
    '1430 => 14:30',
    'sw1a1aa => SW1A 1AA',
    ' Ann  Lee  => Ann Lee',
    'Ann@X.org => ann@x.org',
    '1001 => INV-1001',
    '4111111111111111 => 4111 1111 1111 1111',
    'inv1001 => INV-1001',
    '123456789 => 12345-6789',
  ]));

test('other letters or digits are not', () =>
  judged(false, [
    'INV-1001 => INV-2002',
    'ann@work.example => ann@home.example',
    'Austria => Australia',
    'Ann => Anna',
    'Annabel => Anna',
    'ann => ann@corp.example',
    'a.b@x.org => ab@x.org',
    'Müller => Muller',
    '01234 => 1234',
    '12 => 12 Main Street',
    'Ann => ',
    '2025550143 => (202) 555-014',
    '2025550143 => +1 202 555 0144',
    'Flat 1.5 left => Flat 15 left',
    '5550143 => 2025550143',
    '50 => fifty',
  ]));

test('an amount keeps its worth', () => {
  judged(true, [
    '50 => $50.00',
    '50 => 50,00 €',
    '1250.5 => $1,250.5',
    '1250.5 => 1.250,50',
    '1,250 => 1250',
    '-50 => ($50.00)',
    '-50 => -$50',
    '5 => 05',
    '0.5 => .50',
    '12 => 12 kg',
    '1234567 => 12,34,567',
    '1234567 => 1 234 567,00',
    '9,90 => 9.90',
    '50 => USD 50.00',
  ]);
  judged(false, [
    '9,90 => 990',
    '1250 => 12.50',
    '-50 => 50',
    '50 => -50',
    '1.005 => 1.01',
    '50 => 5',
    '1.234 => 1234',
    '5 => 5k',
    '1.5 kg => 15 kg',
    '5 kg => 5 lb',
    '1234567 => 12,345.67',
    '12.50 => 12:50',
  ]);
  judged(true, ['1.234 => 1234', '2,500 => 2,5'], { language: 'de' });
});

test('a date keeps its day', () => {
  judged(true, [
    '2027-03-04 => March 4, 2027',
    '2027-03-04 => 04.03.2027',
    '4/3/27 => 04/03/2027',
    '2027-03-04 => 2027-03-04 00:00',
    '14:30 => 2:30 PM',
    '23.04.2027 => 2027-04-23',
    '4 Mar 2027 => Thu, March 4, 2027',
    '9:05 => 09:05',
  ]);
  judged(false, [
    '2027-03-04 => 2027-04-03',
    '2027-03-04 => April 3, 2027',
    '03/04/2027 => 04/03/2027',
    '2027-03-04 => 1927-03-04',
    '14:30 => 2:30 AM',
    '2027-03-04 14:30 => 2027-03-04',
    '2027-03-04 => Invalid date',
    '1/12/2027 => 11/2/2027',
  ]);
  judged(true, ['2027-03-04 => 4. März 2027'], { language: 'de' });
});

test("a mask's fixed parts are those that it shows while it is empty", () => {
  judged(true, ['1001 => ORDER-7/1001'], { template: 'ORDER-7/____' });
  judged(false, ['1001 => ORDER-7/1001']);
  judged(false, ['1001 => ORDER-8/1001'], { template: 'ORDER-7/____' });
});
