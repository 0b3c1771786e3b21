import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.Security;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.KeyGenerator;
import org.bouncycastle.jcajce.SecretKeyWithEncapsulation;
import org.bouncycastle.jcajce.spec.KEMExtractSpec;
import org.bouncycastle.jcajce.spec.KEMGenerateSpec;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.SNTRUPrimeParameterSpec;

/**
 * Bouncy Castle's end of the exchange of key files. For each set, it writes or reads SET.key and SET.pub
 * in DER, and then writes SET.ct and SET.secret by encapsulating to that key.
 *
 * <p>Usage: KeyFiles (write | read) DIRECTORY SET...
 */
class KeyFiles {
    static final String ALGORITHM = "SNTRUPrime";

    public static void main(String[] arguments) throws Exception {
        Security.addProvider(new BouncyCastlePQCProvider());
        for (var set : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            var stem = arguments[1] + "/" + set;
            if (arguments[0].equals("write")) {
                write(set, stem);
            }
            read(stem);
        }
    }

    static void write(String set, String stem) throws Exception {
        var generator = KeyPairGenerator.getInstance(ALGORITHM);
        generator.initialize(SNTRUPrimeParameterSpec.fromName(set));
        var pair = generator.generateKeyPair();
        Files.write(Path.of(stem + ".key"), pair.getPrivate().getEncoded());
        Files.write(Path.of(stem + ".pub"), pair.getPublic().getEncoded());
    }

    static void read(String stem) throws Exception {
        var secretFile = Files.readAllBytes(Path.of(stem + ".key"));
        var publicFile = Files.readAllBytes(Path.of(stem + ".pub"));
        var factory = KeyFactory.getInstance(ALGORITHM);
        var secretKey = factory.generatePrivate(new PKCS8EncodedKeySpec(secretFile));
        var publicKey = factory.generatePublic(new X509EncodedKeySpec(publicFile));
        expect(stem + ".key", secretFile, secretKey.getEncoded());
        expect(stem + ".pub", publicFile, publicKey.getEncoded());

        var kem = KeyGenerator.getInstance(ALGORITHM);
        kem.init(new KEMGenerateSpec.Builder(publicKey, "AES", 256).withNoKdf().build());
        var sent = (SecretKeyWithEncapsulation) kem.generateKey();
        kem.init(new KEMExtractSpec.Builder(secretKey, sent.getEncapsulation(), "AES", 256).withNoKdf().build());
        expect(stem + "'s secret", sent.getEncoded(), kem.generateKey().getEncoded());
        Files.write(Path.of(stem + ".ct"), sent.getEncapsulation());
        Files.write(Path.of(stem + ".secret"), sent.getEncoded());
    }

    static void expect(String what, byte[] expected, byte[] found) {
        if (!Arrays.equals(expected, found)) {
            throw new AssertionError(what + " differs");
        }
    }
}
