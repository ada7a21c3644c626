public class Vault : ModuleRules {}
