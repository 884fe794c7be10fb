namespace Xunit { [Partial] class Assert { static T IsType<T>(object o, bool exactly = true); static T IsAssignableFrom<T>(object o, bool exactly = true); } }
