import { expect, test } from 'vitest';
import { check, unexplained } from '../support/link.ts';

test("Flask's config keys are the attributes of what it was loaded from", async () => {
  const files = {
    'config.py': `class Config:
    PAGE = 3  # @def page
    MODE = 'a'  # @def mode
class Other:
    PAGE = 4
`,
    'shop.py': `from flask import Flask, current_app, render_template, url_for
from config import Config
def make(settings=Config):
    app = Flask(__name__)
    app.config.from_object(settings)
    app.config['MODE'] = 'b'  # @writes mode
    return app.config['MODE'] == 'b'  # @reads mode
def view(other, **more):
    current_app.config.get("PAGE", 1)  # @reads page
    other.config['PAGE']  # @reads none
    current_app.config['PAGE' + other]  # @reads none
    # current_app.config['PAGE']  @reads none
    url_for('view', size=1), render_template('a.html', size=2)
    return other(size=3)
size = 0
class Job:
    def app_context(self): pass
Flask(__name__).app_context()  # @external flask.Flask.app_context
`,
  };
  await check(files);
  expect(await unexplained(files, 'size')).toEqual(['shop.py:14']);
});

test("Spring Security's rules use beans and parameters, and an outside annotation's elements are its own", async () => {
  const files = {
    'Access.java': `import org.springframework.stereotype.Component;
@Component class Access { // @def access
  public final String ADMIN = "a"; // @def admin
  boolean mayEdit(int id) { return true; } // @def mayEdit
  String roles;
}
@Component("other") class Rules { // @def rules
  boolean mayEdit(int id) { return true; } // @def otherEdit
}
class Pet { int getId() { return 1; } } // @def getId
`,
    'Pets.java': `import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.test.context.support.WithMockUser;
class Pets {
  @PreAuthorize("hasRole(@access.ADMIN)") // @reads access, admin
  void all() {}
  @PreAuthorize("@other.mayEdit(#pet.id) or hasRole('@access.ADMIN')") // @calls otherEdit, getId @reads rules
  void edit(Pet pet) {}
  @PreAuthorize("@rules.mayEdit(1)") // @calls none
  @WithMockUser(roles = "a")
  void none() {}
}
`,
  };
  await check(files);
  expect(await unexplained(files, 'roles')).toEqual([]);
});
