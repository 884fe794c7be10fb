fn from_str<T>() -> Result<T, _>; fn from_slice<T>() -> Result<T, _>; fn from_value<T>() -> Result<T, _>;
fn to_string() -> Result<String, _>; fn to_string_pretty() -> Result<String, _>;
