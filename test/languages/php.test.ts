import { describe, it } from 'vitest';
import { check } from '../support/link.ts';

describe('PHP', () => {
  it('binds names by namespace, alias and the global fallback, in any letter case', () =>
    check({
      'helpers.php': `<?php
function chill() {} // @def globalChill
function weigh() {} // @def globalWeigh
const LIMIT = 1; // @def limit
define('DEPTH', 2); // @def depth
class Vat { static function fill() {} } // @def globalVat`,
      'cold.php': `<?php
namespace Dairy\\Cold;
function chill() {} // @def chill
const LIMIT = 2; // @def coldLimit
class Vat { // @def vat
  static function fill() { // @def fill
    chill(); // @calls chill
    weigh(); // @calls globalWeigh
    \\chill(); // @calls globalChill
    trim(''); // @external trim
    return LIMIT + DEPTH; // @reads coldLimit, depth
  }
}`,
      'warm.php': `<?php
namespace Dairy\\Warm {
  use Dairy\\Cold;
  use Dairy\\Cold\\{Vat as Tank, function chill as cool, const LIMIT};
  use Acme\\Pump;
  tank::FILL(); // @calls fill
  Cold\\Vat::fill(); // @calls fill
  new \\dairy\\cold\\VAT; // @calls vat
  COOL(LIMIT); // @calls chill @reads coldLimit
  Vat::fill(); // @calls none @external Dairy.Warm.Vat.fill
  (new Pump)->run(); // @external Acme.Pump.run
  array_map('weigh', []); // @reads globalWeigh
}
namespace {
  Vat::fill(LIMIT); // @calls globalVat @reads globalVat, limit
  Tank::fill(); // @calls none
}`,
    }));
});
