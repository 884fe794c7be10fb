// Diesel's query builder, as far as the rows that a query loads. The front end gives `table!`'s items these traits.
pub type QueryResult<T> = Result<T, _>;
pub trait Table: QueryDsl + JoinOnDsl {}
pub trait Column: ExpressionMethods {}
pub trait JoinOnDsl { fn on(self); }
pub trait QueryDsl: RunQueryDsl {
  fn filter(self) -> impl QueryDsl; fn or_filter(self) -> impl QueryDsl; fn find(self) -> impl QueryDsl; fn select(self) -> impl QueryDsl;
  fn inner_join(self) -> impl QueryDsl; fn left_join(self) -> impl QueryDsl; fn left_outer_join(self) -> impl QueryDsl;
  fn order(self) -> impl QueryDsl; fn order_by(self) -> impl QueryDsl; fn then_order_by(self) -> impl QueryDsl;
  fn group_by(self) -> impl QueryDsl; fn having(self) -> impl QueryDsl; fn limit(self) -> impl QueryDsl; fn offset(self) -> impl QueryDsl;
  fn distinct(self) -> impl QueryDsl; fn count(self) -> impl QueryDsl; fn for_update(self) -> impl QueryDsl; fn into_boxed(self) -> impl QueryDsl; }
pub trait RunQueryDsl { fn execute(self) -> QueryResult<usize>; fn load<U>(self) -> QueryResult<Vec<U>>; fn first<U>(self) -> QueryResult<U>;
  fn get_result<U>(self) -> QueryResult<U>; fn get_results<U>(self) -> QueryResult<Vec<U>>; }
pub trait ExpressionMethods { fn asc(self); fn desc(self);
  fn eq(self) -> impl BoolExpressionMethods; fn ne(self) -> impl BoolExpressionMethods; fn gt(self) -> impl BoolExpressionMethods;
  fn ge(self) -> impl BoolExpressionMethods; fn lt(self) -> impl BoolExpressionMethods; fn le(self) -> impl BoolExpressionMethods;
  fn eq_any(self) -> impl BoolExpressionMethods; fn ne_all(self) -> impl BoolExpressionMethods; fn between(self) -> impl BoolExpressionMethods;
  fn is_null(self) -> impl BoolExpressionMethods; fn is_not_null(self) -> impl BoolExpressionMethods; }
pub trait BoolExpressionMethods { fn and(self) -> impl BoolExpressionMethods; fn or(self) -> impl BoolExpressionMethods; }
fn insert_into() -> query_builder::IncompleteInsertStatement; fn replace_into() -> query_builder::IncompleteInsertStatement;
fn update() -> query_builder::UpdateStatement; fn delete() -> query_builder::DeleteStatement;
pub mod query_builder {
  pub struct IncompleteInsertStatement; impl IncompleteInsertStatement { fn values(self) -> InsertStatement; }
  pub struct InsertStatement; impl crate::RunQueryDsl for InsertStatement {} impl InsertStatement { fn returning(self) -> Self; }
  pub struct UpdateStatement; impl crate::RunQueryDsl for UpdateStatement {}
  impl UpdateStatement { fn set(self) -> Self; fn filter(self) -> Self; fn returning(self) -> Self; }
  pub struct DeleteStatement; impl crate::RunQueryDsl for DeleteStatement {} impl DeleteStatement { fn filter(self) -> Self; } }
